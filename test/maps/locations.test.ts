// Which files a map can make the loaders read: names, redirects, pages and the root.

import { symlinkSync, writeFileSync } from "node:fs";
import { join, posix, relative, win32 } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import fc from "fast-check";
import { World } from "graze2d";
import { addLdtk, loadLdtk, parseLdtk } from "graze2d/ldtk";
import { addTiled, loadTiled, parseTiled } from "graze2d/tiled";
import { afterEach, describe, expect, test, vi } from "vitest";
import { refuses } from "../support/checks";
import { intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";
import { folderOf, redirects, rejects, requests, servedPath, serveMaps, urlOf } from "../support/map-files";
import { tiledMap, tileLayer, tileset } from "../support/tiled";

serveMaps();

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** In each editor, a map that names one file, and such a file with a mark that tells it from others. */
const EDITORS = {
  Tiled: {
    load: loadTiled,
    parse: parseTiled,
    naming: (source) => tiledMap([tileLayer("Solid", [[1]])], { tilesets: [{ firstgid: 1, source }] }),
    named: (mark) => tileset({ name: mark }),
    markOf: (map) => addTiled(new World(), map).source(0).tile.tileset,
  },
  LDtk: {
    load: loadLdtk,
    parse: parseLdtk,
    naming: (externalRelPath) => ldtkProject([ldtkLevel("A", null, { externalRelPath })]),
    named: (mark) => ldtkLevel("A", [intGrid([[1]], { __identifier: mark })]),
    markOf: (project) => addLdtk(new World(), project).source(0).layer.name,
  },
};

/** Puts a recorder in place of `fetch`, so that no request is made. */
function stubFetch(contentOf) {
  const fetched = [];
  vi.stubGlobal("fetch", async (url) => {
    fetched.push(url);
    return Response.json(contentOf(url, fetched.length));
  });
  return fetched;
}

describe.each(Object.entries(EDITORS))("%s", (_, { load, parse, naming, named, markOf }) => {
  const markAt = async (location, options) => markOf(await load(location, options));
  /** `name` is written in up/maps/map.json. */
  const upload = (name) =>
    folderOf({
      "up/maps/map.json": naming(name),
      "up/maps/near.json": named("near"),
      "up/inside.json": named("inside"),
      "up-2/outside.json": named("outside"),
      "up\\x/outside.json": named("outside"),
    });
  const mapIn = (folder) => join(folder, "up/maps/map.json");
  const FORMS = [
    ["a path", (path) => path],
    ["a relative path", (path) => relative(".", path)],
    ["a file URL", pathToFileURL],
    ["a URL", urlOf],
  ];

  describe.each(FORMS)("from %s", (_, locate) => {
    test.each([
      "World1:Cave.json",
      "http:x.JSON",
      "c:x.json",
      "data:,x.json",
      "file:/x.json",
      "50% #1?.json",
      "%2e%2e/x.json",
    ])("%s is the name of a file", async (name) => {
      const folder = folderOf({ "map.json": naming(name), [name]: named("found") });
      for (const allowAbsolute of [false, true]) {
        expect(await markAt(locate(join(folder, "map.json")), { allowAbsolute })).toBe("found");
      }
    });

    test.each(["../note.txt", "../note", ".env", "note.json.txt", "note.txt#", "near.json/note"])(
      "%s has no extension of the format, and is not read",
      async (name) => {
        await rejects(load(locate(mapIn(upload(name)))), /map\.json: it names .*its extension is none of/);
        expect(requests.length).toBeLessThan(2);
      },
    );

    test("a name climbs as far as the root, however the root is written", async () => {
      const [inner, outer] = ["../../up/inside.json", "../../up-2/outside.json"].map(upload);
      expect(await markAt(locate(mapIn(outer)))).toBe("outside");
      requests.length = 0;
      for (const [, locateRoot] of FORMS.filter(([, other]) => (other === urlOf) === (locate === urlOf))) {
        for (const end of ["", "/"]) {
          const within = (folder) => ({ root: `${locateRoot(join(folder, "up"))}${end}` });
          expect(await markAt(locate(mapIn(inner)), within(inner))).toBe("inside");
          await rejects(load(locate(mapIn(outer)), within(outer)), /outside\.json: .*outside the root/);
        }
      }
      expect(requests.filter((url) => url.includes("outside"))).toEqual([]);
    });

    test("the root holds for the map itself, for absolute names, and for files that are not there", async () => {
      const folder = upload("../../missing.json");
      const [map, root] = [locate(mapIn(folder)), locate(join(folder, "up"))];
      await rejects(load(map, { root }), /missing\.json: .*outside the root/);
      for (const other of [locate(join(folder, "up-2")), locate === urlOf ? folder : urlOf(folder)]) {
        await rejects(load(map, { root: other }), /map\.json: the file can't be read: .*outside the root/);
      }
      const absolute = (name) => (locate === urlOf ? urlOf(join(folder, name)) : join(folder, name));
      writeFileSync(mapIn(folder), JSON.stringify(naming(absolute("up/inside.json"))));
      expect(await markAt(map, { root, allowAbsolute: true })).toBe("inside");
      writeFileSync(mapIn(folder), JSON.stringify(naming(absolute("up-2/outside.json"))));
      await rejects(load(map, { root, allowAbsolute: true }), /outside the root/);
      writeFileSync(mapIn(folder), JSON.stringify(naming("missing.json")));
      await rejects(load(map, { root }), /ENOENT|404/);
    });
  });

  test("a link is followed, but not out of the root", async () => {
    for (const [name, link, target, mark] of [
      ["link.json", "link.json", "../inside.json", "inside"],
      ["link.json", "link.json", "../../up-2/outside.json", "outside"],
      ["link.json", "link.json", "../../up\\x/outside.json", "outside"],
      ["art/outside.json", "art", "../../up-2", "outside"],
    ]) {
      const folder = upload(name);
      symlinkSync(target, join(folder, "up/maps", link));
      symlinkSync("up", join(folder, "current"));
      expect(await markAt(mapIn(folder))).toBe(mark);
      for (const root of [join(folder, "up"), join(folder, "current")]) {
        for (const map of [mapIn(folder), pathToFileURL(join(folder, "current/maps/map.json"))]) {
          if (mark === "inside") expect(await markAt(map, { root })).toBe(mark);
          else await rejects(load(map, { root }), /outside the root/);
        }
      }
    }
  });

  test("a missing file behind a link out of the root is outside too", async () => {
    const folder = upload("art/no/such.json");
    symlinkSync("../../up-2", join(folder, "up/maps/art"));
    await rejects(load(mapIn(folder), { root: join(folder, "up") }), /outside the root/);
  });

  test("with read, a root may lie above the working directory, and its URLs need not be UTF-8", async () => {
    const read = (path) => (path.endsWith("map.json") ? naming("a.json") : named("found"));
    expect(await markAt("maps/map.json", { read, root: ".." })).toBe("found");
    expect(await markAt("app://game.test/caf%E9/100%/map.json", { read, root: "app://game.test/caf%e9" })).toBe(
      "found",
    );
  });

  test("parsing refuses a root, which it could not keep to", () => {
    refuses(() => parse(naming("../a.json"), { root: ".", read: named }), "INVALID_ARGUMENT", /root must be left out/);
  });

  test("a map on disk makes no request, whatever it names", async () => {
    const url = urlOf(join(upload("near.json"), "up/inside.json"));
    for (const allowAbsolute of [false, true]) {
      for (const name of [url, url.toUpperCase(), `./${url}`, `${"../".repeat(30)}${url}`, `\t${url}`, ` ${url}`]) {
        await rejects(load(relative(".", mapIn(upload(name))), { allowAbsolute }), /map\.json/);
      }
    }
    expect(requests).toEqual([]);
  });

  test("a map from a server reads no local file, whatever it names or is redirected to", async () => {
    const local = join(upload("near.json"), "up/inside.json");
    for (const name of [local, pathToFileURL(local).href, `FILE:${local}`, "C:\\art\\inside.json"]) {
      await rejects(load(urlOf(mapIn(upload(name))), { allowAbsolute: true }), /another scheme|404/);
    }
    const folder = upload("near.json");
    redirects.set(servedPath(join(folder, "up/maps/near.json")), pathToFileURL(local).href);
    for (const root of [undefined, urlOf(folder)]) await rejects(load(urlOf(mapIn(folder)), { root }), /near\.json/);
  });

  test("http may name https, but not the reverse", async () => {
    const from = (scheme, name) =>
      markAt(`${scheme}://game.test/map.json`, {
        allowAbsolute: true,
        read: (path) => (path.endsWith("map.json") ? naming(name) : named(path)),
      });
    expect(await from("http", "https://cdn.test/a.json?v=2")).toBe("https://cdn.test/a.json?v=2");
    expect(await from("https", "//cdn.test:8/a.json")).toBe("https://cdn.test:8/a.json");
    expect(await from("app", "../a b.json")).toBe("app://game.test/a%20b.json");
    await rejects(from("https", "http://cdn.test/a.json"), /another scheme/);
    await rejects(from("data:,", "a.json"), /no valid URL/);
  });

  test("names are relative to where a redirect led", async () => {
    const folder = upload("near.json");
    const [latest, middle] = ["latest", "up/v2"].map((name) => join(folder, name));
    redirects.set(servedPath(latest), "up/v2").set(servedPath(middle), urlOf(mapIn(folder)));
    for (const root of [undefined, urlOf(folder)]) expect(await markAt(urlOf(latest), { root })).toBe("near");
  });

  test.each(["../../up-2/outside.json", "..%2f..%2fup-2/outside.json", "%2e%2e/%2E%2E/up-2/outside.json"])(
    "a redirect to %s is not followed out of the root",
    async (target) => {
      const folder = upload("near.json");
      redirects.set(servedPath(join(folder, "up/maps/near.json")), target);
      await rejects(load(urlOf(mapIn(folder)), { root: urlOf(join(folder, "up")) }), /near\.json: .*outside the root/);
      expect(requests).toHaveLength(2);
      expect(await markAt(urlOf(mapIn(folder)))).toBe("outside");
    },
  );

  test("redirects that go round are refused", async () => {
    const folder = upload("near.json");
    redirects.set(servedPath(mapIn(folder)), "map.json");
    for (const root of [undefined, urlOf(folder)]) await rejects(load(urlOf(mapIn(folder)), { root }), /can't be read/);
  });

  test.each([true, false])("a page at file: fetches, relative to itself (with Node's modules: %s)", async (hasNode) => {
    vi.stubGlobal("document", { baseURI: "file:///game/index.html" });
    if (!hasNode) vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);
    const fetched = stubFetch((_, count) => (count === 1 ? naming("../art/a b.json") : named("found")));
    expect(await markAt("maps/map.json")).toBe("found");
    expect(fetched).toEqual(["file:///game/maps/map.json", "file:///game/art/a%20b.json"]);
  });

  test("under an imitated DOM, a path is still a file", async () => {
    vi.stubGlobal("document", { baseURI: urlOf(upload("near.json")) });
    expect(await markAt(relative(".", mapIn(upload("near.json"))))).toBe("near");
    expect(requests).toEqual([]);
  });

  test("parsing asks read for absolute paths and bare keys, and for URLs only if the map is not at a path", () => {
    const asked = (name, path) => markOf(parse(naming(name), { path, read: named }));
    expect(
      ["/art/a.json", "C:\\art\\a.json", "rock", "World1:Cave.json"].map((name) => asked(name, "map.json")),
    ).toEqual(["/art/a.json", "C:/art/a.json", "rock", "World1:Cave.json"]);
    expect(asked("../http://game.test/a.json", "maps/map.json")).toBe("./http:/game.test/a.json");
    expect(asked("../../../other/a.json", "\\\\studio\\maps\\map.json")).toBe("//studio/../../other/a.json");
    expect(asked(":/automap-tiles.json")).toBe(":/automap-tiles.json");
    expect(asked("https://cdn.test/a.json")).toBe("https://cdn.test/a.json");
    refuses(() => asked("https://cdn.test/a.json", "map.json"), "BAD_MAP", /can't lead to a URL/);
    refuses(() => asked("note.txt"), "BAD_MAP", /its extension/);
  });

  test("with read, a relative root holds no path on a drive", () =>
    rejects(
      load("map.json", { root: ".", allowAbsolute: true, read: () => naming("C:\\a.json") }),
      /outside the root/,
    ));

  test.each([5, "", null, {}])("a root of %j is refused", (root) =>
    expect(load("map.json", { root })).rejects.toMatchObject({
      code: "INVALID_ARGUMENT",
      message: expect.stringMatching(/root/),
    }),
  );

  describe("with names of dots, slashes, colons, schemes and percent signs", () => {
    const piece = fc.constantFrom(
      ...["..", ".", "../", "..\\", "../", "./", "/", "//", "\\", "\\\\", ":", "://", "?", "#", "@", " ", "\t", "|"],
      ...["http:", "HTTP://", "https://", "file:", "FiLe:///", "data:", "blob:", "app://", "C:", "c:\\"],
      ...["%", "%2e", "%2E%2e", "%2f", "%5C", "%25", "up", "UP", "up-2/", "maps/", "game.test/", "outside", "a"],
    );
    const names = fc
      .tuple(fc.array(piece, { maxLength: 7 }), fc.constantFrom(".json", "/a.json", ".JSON"))
      .map(([pieces, end]) => pieces.join("") + end);
    const ignoreBadMap = (error) => expect(error.code).toBe("BAD_MAP");

    /** Counts the runs in which the named file was read, so that refusing everything would not pass. */
    async function forManyNames(bases, check) {
      let readCount = 0;
      const run = async (...values) => {
        readCount += (await check(...values)) ? 1 : 0;
      };
      const property = fc.asyncProperty(fc.constantFrom(...bases), names, fc.boolean(), fc.boolean(), run);
      await fc.assert(property, { numRuns: 20 * fc.readConfigureGlobal().numRuns });
      expect(readCount).toBeGreaterThan(400);
    }

    test("a path stays a path within its root, on either system, and also if read passes it to fetch", () => {
      const bases = [
        ["map.json", "."],
        ["up/maps/map.json", "up"],
        ["../up/map.json", "../up/"],
        ["/srv/up/maps/map.json", "/srv/up"],
        ["C:\\up\\maps\\map.json", "C:\\up"],
        ["\\\\studio\\up\\map.json", "\\\\studio\\up"],
      ];
      return forManyNames(bases, async ([map, root], name, allowAbsolute, hasRoot) => {
        const asked = [];
        const read = (path) => (asked.push(path) === 1 ? naming(name) : named("a"));
        await load(map, { read, allowAbsolute, root: hasRoot ? root : undefined }).catch(ignoreBadMap);
        const [own, path] = asked;
        if (path === undefined) return false;
        const page = "page://host/a/b/";
        if (!allowAbsolute) expect(win32.parse(path).root.slice(0, 8)).toBe(win32.parse(own).root.slice(0, 8));
        if (!allowAbsolute && !own.startsWith("C:") && path.includes("/")) {
          expect(new URL(path, page).host).toBe(own.startsWith("//") ? "studio" : "host");
        }
        expect(path).not.toMatch(/^\s*(https?|file|data|blob|app):/i);
        if (!hasRoot) return true;
        for (const system of root.includes("\\") ? [win32] : [posix, win32]) {
          const folder = system.join(system.resolve(root), system.sep);
          expect(system.resolve(path).slice(0, folder.length)).toBe(folder);
        }
        return true;
      });
    });

    test("a URL keeps its scheme, and stays within its root also when a server decodes it", () => {
      const bases = ["http://game.test/up/", "HTTPS://game.test/up/", "app://game.test/up/", "file:///srv/up/"];
      return forManyNames(bases, async (root, name, allowAbsolute, hasRoot) => {
        const asked = [];
        const read = (url) => (asked.push(url) === 1 ? naming(name) : named("a"));
        await load(`${root}maps/map.json`, { read, allowAbsolute, root: hasRoot ? root : undefined }).catch(
          ignoreBadMap,
        );
        if (asked.length < 2) return false;
        const [base, url] = [root, asked[1]].map((text) => new URL(text));
        const isUpgrade = allowAbsolute && base.protocol === "http:" && /^https:\/\//i.test(name);
        expect(url.protocol).toBe(isUpgrade ? "https:" : base.protocol);
        if (hasRoot || !allowAbsolute) expect([url.protocol, url.host]).toEqual([base.protocol, base.host]);
        const decoded = posix.normalize(unescape(url.pathname).replaceAll("\\", "/"));
        if (hasRoot) expect(decoded.slice(0, base.pathname.length)).toBe(base.pathname);
        return true;
      });
    });

    test("on disk, nothing is fetched, and nothing outside the root is opened", async () => {
      const folder = upload("near.json");
      const root = join(folder, "up");
      const fetched = stubFetch(() => named("fetched"));
      const disk = process.getBuiltinModule("node:fs/promises");
      let name;
      const opened = [];
      // Every file exists, and is no link.
      vi.spyOn(disk, "realpath").mockImplementation(async (path) => posix.resolve(path));
      vi.spyOn(disk, "stat").mockResolvedValue({ isFile: () => true, size: 1 });
      vi.spyOn(disk, "readFile").mockImplementation(async (path) => {
        opened.push(path instanceof URL ? fileURLToPath(path) : posix.resolve(path));
        return Buffer.from(JSON.stringify(opened.length === 1 ? naming(name) : named("a")));
      });
      const bases = FORMS.filter(([, locate]) => locate !== urlOf).map(([, locate]) => locate(mapIn(folder)));
      await forManyNames(bases, async (map, given, allowAbsolute, hasRoot) => {
        [name, opened.length] = [given, 0];
        await load(map, { allowAbsolute, root: hasRoot ? root : undefined }).catch(ignoreBadMap);
        expect([fetched, opened.filter((path) => hasRoot && !path.startsWith(`${root}/`))]).toEqual([[], []]);
        return opened.length > 1;
      });
    });
  });
});

test("a tileset's own names are relative to where its redirect led", async () => {
  const shaped = tileset({ tiles: [{ id: 0, objectgroup: { objects: [{ template: "step.tj" }] } }] });
  const folder = folderOf({
    "map.tmj": EDITORS.Tiled.naming("rock.tsj"),
    "v2/rock.tsj": shaped,
    "v2/step.tj": { object: { width: 3, height: 5 } },
  });
  redirects.set(servedPath(join(folder, "rock.tsj")), "v2/rock.tsj");
  const world = new World();
  addTiled(world, await loadTiled(urlOf(join(folder, "map.tmj"))));
  expect([2, 4].map((x) => world.queryPoint(x, 2).length)).toEqual([1, 0]);
});
