// Brings files that are dropped or chosen into the game's `dropped/` folder, one thing at a time.
// A thing is a file, a folder, a zip, or several files that make one mod or clip.
import { unzipSync } from "fflate";
import { type Bytes, filesUnder, removeFile, writeFile } from "./files";
import { element, showBanner } from "./overlay";

const FOLDER = "dropped";
const MOST_BYTES = 256 << 20;
const MOST_FILES = 20_000;
/** A zip is opened at its one outer folder, unless that is one of these. */
const SAVES_FOLDERS = ["people", "drafts", "mods"];

/** Each file has its path within the thing, which is empty if it is all of it. */
interface Thing {
  name: string;
  files: [string, Bytes][];
}

const waiting: Thing[] = [];

/** The path of the next thing, if there is one. It is there until the one after it is taken. */
export function takeDropped(): string | undefined {
  const thing = waiting.shift();
  if (!thing) {
    return undefined;
  }
  filesUnder(FOLDER).forEach(removeFile);
  const path = `${FOLDER}/${thing.name}`;
  thing.files.forEach(([within, bytes]) => writeFile(within ? `${path}/${within}` : path, bytes));
  return path;
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => receive([...(input.files ?? [])]);
  // A browser opens its chooser only just after a click or a key, which a pad's button may not count as.
  if (navigator.userActivation?.isActive === false) {
    showBanner("choose", "Drop a file on the page, or choose one.", [["Choose a file", () => input.click()]]);
  } else {
    input.click();
  }
}

export function watchDrops(): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    element("drop").hidden = false;
  });
  addEventListener("dragleave", () => (element("drop").hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    element("drop").hidden = true;
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile();
    });
    void receive(items.filter((item) => item !== null));
  });
}

export async function receive(items: (File | FileSystemDirectoryEntry)[]): Promise<void> {
  const loose = items.filter((item) => item instanceof File && !/\.(zip|vpp_pc)$/i.test(item.name)) as File[];
  // A table comes with its shapes, and a clip with its buffers or its joint map.
  const chief = loose.length > 1 ? loose.find((file) => /\.(xtbl|gltf|joints\.ron)$/i.test(file.name)) : undefined;
  const readers = items.filter((item) => !chief || !loose.includes(item as File)).map((item) => [item.name, () => open(item)] as const);
  const together = (file: File) => [file.name, () => read(file.name.split(".")[0], loose.map((each) => [each.name, each]))] as const;
  for (const [name, reader] of chief ? [together(chief), ...readers] : readers) {
    try {
      waiting.push(await reader());
    } catch (error) {
      showBanner("drop", `${name}: ${(error as Error).message}`);
    }
  }
  element("game").focus();
}

async function open(item: File | FileSystemDirectoryEntry): Promise<Thing> {
  if (!(item instanceof File)) {
    return read(item.name, await walk(item, "", []));
  }
  const thing = await read(item.name, [["", item]]);
  return /\.zip$/i.test(item.name) ? unzip(item.name.slice(0, -4), thing.files[0][1]) : thing;
}

function checkLimits(count: number, bytes: number): void {
  if (count > MOST_FILES || bytes > MOST_BYTES) {
    throw new Error(`it is over the limit of ${MOST_BYTES >> 20} MiB in ${MOST_FILES} files`);
  }
}

async function read(name: string, files: [string, File][]): Promise<Thing> {
  checkLimits(files.length, files.reduce((sum, [, file]) => sum + file.size, 0));
  const bytes = async ([path, file]: [string, File]): Promise<[string, Bytes]> => [path, new Uint8Array(await file.arrayBuffer())];
  return { name, files: await Promise.all(files.map(bytes)) };
}

async function walk(folder: FileSystemDirectoryEntry, prefix: string, found: [string, File][]): Promise<[string, File][]> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (entry.isFile) {
        found.push([prefix + entry.name, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
        checkLimits(found.length, 0);
      } else if (!entry.name.startsWith(".")) {
        await walk(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`, found);
      }
    }
  }
  return found;
}

function unzip(name: string, zip: Bytes): Thing {
  let [count, bytes] = [0, 0];
  const entries = unzipSync(zip, {
    filter(entry) {
      checkLimits(++count, (bytes += Math.max(entry.size, entry.originalSize)));
      return !/[/\\]$|^__MACOSX|\.DS_Store$/.test(entry.name);
    },
  });
  // Some of Windows's tools write its own separator.
  let files = Object.entries(entries).map(([path, contents]) => ({
    parts: path.split(/[/\\]/).filter((part) => !["", ".", ".."].includes(part)),
    contents: contents as Bytes,
  }));
  if (files.length === 0) {
    throw new Error("the zip is empty");
  }
  while (files.every(({ parts }) => parts.length > 1 && parts[0] === files[0].parts[0] && !SAVES_FOLDERS.includes(parts[0]))) {
    files = files.map(({ parts, contents }) => ({ parts: parts.slice(1), contents }));
  }
  return { name, files: files.map(({ parts, contents }) => [parts.join("/"), contents]) };
}
