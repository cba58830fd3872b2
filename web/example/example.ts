// Fills a three.js scene with the first strangers of a seed, who stand in groups and take turns to talk.
import { People } from "flaneur-people";
import { Timer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import lines from "./lines.json";
import { makeStage } from "./stage";
import { CLIPS, Talker } from "./talker";

/** Where each group stands, its radius in metres, and each member's angle round it in degrees, from the camera's side. */
const GROUPS = [
  { centre: new Vector3(0, 0, 0), radius: 0.9, angles: [-92, 180, 92] },
  { centre: new Vector3(-2.55, 0, -1.9), radius: 0.6, angles: [-120, 135] },
  { centre: new Vector3(2.55, 0, -1.9), radius: 0.6, angles: [-135, 120] },
];

const seed = Number(new URLSearchParams(location.search).get("seed") ?? 5);
const status = document.getElementById("status") as HTMLElement;
(document.getElementById("others") as HTMLAnchorElement).href = `?seed=${seed + 1 || 1}`;

async function fill(): Promise<void> {
  const stage = makeStage();
  const groups = GROUPS.map((): Talker[] => []);
  const timer = new Timer();
  let turns = seed;
  stage.renderer.setAnimationLoop((time) => {
    const seconds = Math.min(timer.update(time).getDelta(), 0.25);
    for (const group of groups) {
      if (group.length > 1 && group.every((talker) => talker.isQuiet)) {
        // The first has been silent longest.
        group.push(group.shift() as Talker);
        group.forEach((talker, place) => (place === 0 ? talker.say(lines[turns++ % lines.length]) : talker.listen()));
      }
      group.forEach((talker) => talker.update(seconds, stage.camera));
    }
    stage.draw();
  });

  const people = new People();
  let index = 0;
  for (const [number, { centre, radius, angles }] of GROUPS.entries()) {
    for (const angle of angles.map((degrees) => (degrees * Math.PI) / 180)) {
      status.textContent = `Growing stranger ${index + 1}`;
      const { bytes, name } = await people.grow({ seed, index: index++ }, { clips: CLIPS });
      const file = await new GLTFLoader().parseAsync(bytes, "");
      file.scene.position.setFromCylindricalCoords(radius, angle, 0).add(centre);
      // Toward the others, and a little toward the camera.
      file.scene.lookAt(centre.x, 0, centre.z + 0.25);
      stage.scene.add(file.scene);
      groups[number].push(new Talker(file, name));
    }
  }
  people.close();
  status.textContent = `${index} strangers of seed ${seed}`;
}

fill().catch((error: Error) => (status.textContent = error.message));
