## Checks what Godot made of the files beside this one, draws them, and exits 1 on any fault.
## The one argument is the folder for the picture.
extends SceneTree

var _all_held: bool = true


func _initialize() -> void:
	await process_frame
	_check_levels(_add("levels.glb", -2.4, "walk"), 4)
	_check_levels(_add("mixamo.glb", -1.6, "run"), 2)
	_check_loops(_add("levels.glb", -0.8, "wave"))
	_expect(_shown(_add("any_reader.glb", 0.0, "idle"), 1.0).size() > 3, "a plain file shows")
	_add_crowd()
	await _draw(OS.get_cmdline_user_args()[0].path_join("godot.png"))
	quit(0 if _all_held else 1)


func _expect(holds: bool, claim: String) -> void:
	print("ok " if holds else "FAILED ", claim)
	_all_held = _all_held and holds


func _instance(file: String) -> Node3D:
	return (load("res://" + file) as PackedScene).instantiate()


func _player(person: Node) -> AnimationPlayer:
	return person.get_node("AnimationPlayer")


func _skeleton(person: Node) -> Skeleton3D:
	return person.find_children("*", "Skeleton3D")[0]


func _add(file: String, x: float, clip: String) -> Node3D:
	var person: Node3D = _instance(file)
	_place(person, x, clip)
	return person


func _place(person: Node3D, x: float, clip: String) -> void:
	root.add_child(person)
	person.position.x = x
	person.rotate_y(0.4)
	_player(person).play(clip)
	_player(person).advance(0.45 * _player(person).current_animation_length)
	_player(person).pause()


## The names of the meshes that are drawn from a distance in metres.
func _shown(person: Node, distance: float) -> Array[String]:
	var names: Array[String] = []
	for mesh: MeshInstance3D in person.find_children("*", "MeshInstance3D"):
		var end: float = mesh.visibility_range_end
		if distance >= mesh.visibility_range_begin and (end == 0.0 or distance < end):
			names.append(mesh.name)
	return names


func _check_levels(person: Node, levels: int) -> void:
	for level: int in levels:
		var names: Array[String] = _shown(person, 4.0 * 2 ** level)
		var ending: String = "_LOD%d" % level if level > 0 else ""
		var is_own: Callable = func(name: String) -> bool:
			return name.ends_with(ending) and (level > 0 or not "_LOD" in name)
		_expect("body" + ending in names and names.all(is_own), "level %d shows alone" % level)


func _check_loops(person: Node) -> void:
	for clip: String in ["idle", "walk", "run", "wave"]:
		var loops: bool = _player(person).get_animation(clip).loop_mode == Animation.LOOP_LINEAR
		_expect(loops == (clip != "wave"), clip + (" loops" if loops else " plays once"))
	var profile: SkeletonProfile = SkeletonProfileHumanoid.new()
	var found: int = 0
	for bone: int in profile.bone_size:
		found += int(_skeleton(person).find_bone(profile.get_bone_name(bone)) >= 0)
	_expect(found == profile.bone_size, "%d of %d humanoid bones" % [found, profile.bone_size])
	var extras: Dictionary = person.find_child("body").get_meta("extras")
	_expect(extras["speeds"]["walk"] > 1.0, "the walk's speed is kept")


func _add_crowd() -> void:
	var text: String = FileAccess.get_file_as_string("res://crowd/manifest.json")
	var people: Array = JSON.parse_string(text)["people"]
	var clips: Node = _instance("crowd/clips.glb")
	for index: int in people.size():
		var person: Node3D = _instance("crowd/" + people[index]["file"])
		person.add_child(_player(clips).duplicate())
		_place(person, 0.8 * (index + 1), people[index]["clips"]["walk"]["name"])
		var skeleton: Skeleton3D = _skeleton(person)
		var lowest: float = INF
		for toes: String in ["LeftToes", "RightToes"]:
			var place: Vector3 = skeleton.get_bone_global_pose(skeleton.find_bone(toes)).origin
			lowest = minf(lowest, skeleton.to_global(place).y)
		_expect(lowest > 0.0 and lowest < 0.2, "extra %d has toes at %.2f m" % [index, lowest])
	clips.free()


func _draw(file: String) -> void:
	var camera: Camera3D = Camera3D.new()
	camera.position = Vector3(0.4, 0.95, 4.8)
	camera.fov = 35.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color("aab4bd")
	camera.environment.ambient_light_energy = 0.8
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-0.6, -0.5, 0.0)
	root.add_child(camera)
	root.add_child(sun)
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	_expect(root.get_texture().get_image().save_png(file) == OK, "the picture is saved")
