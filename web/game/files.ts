// The game's files. All are held in memory, where the game can use them without waiting, and those under `saves/`
// are copied to IndexedDB and to other tabs. If the browser refuses, they stay in memory and can be downloaded.
import { zipSync } from "fflate";
import { type IDBPDatabase, openDB } from "idb";
import { hideBanner, showBanner } from "./overlay";

export type Bytes = Uint8Array<ArrayBuffer>;
/** A path, and its contents or `undefined` if it has been removed. */
type Change = [string, Bytes | undefined];

export const SAVES = "saves";
const DROPPED_MODS = "saves/mods/dropped-";
const STORE = "files";
const RETRY_MILLISECONDS = 20_000;

const files = new Map<string, Bytes>();
/** For each path that the store is behind on, the number of its last change. */
const unstored = new Map<string, number>();
let changes = 0;
let isQueued = false;
let isRefused = false;
let retry: ReturnType<typeof setTimeout> | undefined;
/** Or why it could not be opened at first. It is then not opened later, since what it holds might then be written over unread. */
let database: IDBPDatabase | Error | undefined;
let tabs: BroadcastChannel | undefined;
let onStored: (path: string) => void;

/** Reads the saves. `stored` is called with each file that has been kept. */
export async function openFiles(stored: (path: string) => void): Promise<void> {
  onStored = stored;
  const early: Change[] = [];
  try {
    // One host may serve several copies of the game, which share their saves.
    tabs = new BroadcastChannel("flaneur-saves");
    tabs.onmessage = ({ data }: MessageEvent<Change[]>) => early.push(...data);
    const opened = await connect();
    const { store } = opened.transaction(STORE);
    const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()]);
    adopt([...paths.map((path, index): Change => [String(path), contents[index]]), ...early]);
    tabs.onmessage = ({ data }: MessageEvent<Change[]>) => adopt(data);
    database = opened;
  } catch (error) {
    database = error as Error;
    refuse("This browser will not open its storage, so earlier saves cannot be read, and new work");
  }
  addEventListener("beforeunload", (event) => isRefused && unstored.size > 0 && event.preventDefault());
}

function connect(): Promise<IDBPDatabase> {
  return openDB("flaneur", 1, {
    upgrade: (fresh) => fresh.createObjectStore(STORE),
    // Safari drops a connection at times, and clearing the site's data ends it. Either way all is stored afresh.
    terminated() {
      database = undefined;
      filesUnder(SAVES).forEach((path) => unstored.set(path, ++changes));
    },
  });
}

function refuse(why: string): void {
  if (!isRefused) {
    showBanner("storage", `${why} lasts only until this page closes.`, [["Download my saves", () => download(SAVES)]]);
  }
  isRefused = true;
}

function adopt(elsewhere: Change[]): void {
  elsewhere.filter(([path]) => !unstored.has(path)).forEach(apply);
}

function apply([path, bytes]: Change): void {
  if (bytes) {
    files.set(path, bytes);
  } else {
    files.delete(path);
  }
}

export const fileSize = (path: string): number | undefined => files.get(path)?.length;
export const readFile = (path: string): Bytes | undefined => files.get(path);
export const filesUnder = (folder: string): string[] => [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
export const droppedMods = (): string[] => [...files.keys()].filter((path) => path.startsWith(DROPPED_MODS));

/** `bytes` is copied, since the game passes a view of its own memory. */
export const writeFile = (path: string, bytes: Uint8Array): void => change([path, bytes.slice()]);

export function removeFile(path: string): void {
  if (files.has(path)) {
    change([path, undefined]);
  }
}

function change([path, bytes]: Change): void {
  apply([path, bytes]);
  if (path.startsWith(`${SAVES}/`)) {
    unstored.set(path, ++changes);
    if (!isQueued) {
      isQueued = true;
      queueMicrotask(storeChanges);
    }
  }
}

/** All that one frame changed is stored together or not at all. A mod goes apart, so that a large one cannot hold up a save. */
export async function storeChanges(): Promise<void> {
  isQueued = false;
  clearTimeout(retry);
  const pending = [...unstored];
  const groups = [false, true].map((isMod) => pending.filter(([path]) => path.startsWith(DROPPED_MODS) === isMod));
  const outcomes = await Promise.allSettled(groups.filter((group) => group.length > 0).map(commit));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) {
    retry = setTimeout(storeChanges, RETRY_MILLISECONDS);
    const isFull = failure.reason?.name === "QuotaExceededError";
    refuse(`${isFull ? "This browser's storage is full" : "This browser will not store anything"}, so your latest work`);
  } else if (unstored.size === 0) {
    isRefused = false;
    hideBanner("storage");
  }
}

async function commit(group: [string, number][]): Promise<void> {
  database ??= await connect();
  if (database instanceof Error) {
    throw database;
  }
  const batch = group.map(([path]): Change => [path, files.get(path)]);
  const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
  const requests = batch.map(([path, bytes]) => (bytes ? transaction.store.put(bytes, path) : transaction.store.delete(path)));
  // Without this, a page that is closing would not live to commit.
  transaction.commit();
  await Promise.all([transaction.done, ...requests]);
  tabs?.postMessage(batch);
  for (const [path] of group.filter(([path, number]) => unstored.get(path) === number)) {
    unstored.delete(path);
    onStored(path);
  }
}

/** Downloads a file, or a folder as a zip, and gives the name that it has. */
export function download(path: string): string {
  const file = files.get(path);
  const stem = path === SAVES ? "flaneur-saves" : path.slice(path.lastIndexOf("/") + 1);
  const entries = filesUnder(path).map((inner) => [stem + inner.slice(path.length), files.get(inner)]);
  const href = URL.createObjectURL(new Blob([file ?? (zipSync(Object.fromEntries(entries)) as Bytes)]));
  const link = Object.assign(document.createElement("a"), { href, download: file ? stem : `${stem}.zip` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return link.download;
}
