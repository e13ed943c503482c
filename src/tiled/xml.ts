// Gives Tiled's XML the form of its JSON, so that one reader serves both. Numbers stay strings.

import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { badMap, checkDepth, MAX_XML_TAGS } from "../maps/limits";
import { Malformed } from "../maps/syntax";

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

function elementsIn(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const isWanted = (child: unknown): child is XmlElement =>
    child instanceof XmlElement && (name === undefined || child.name === name);
  return parent?.children.filter(isWanted) ?? [];
}

function firstIn(parent: XmlElement, name: string): XmlElement | undefined {
  return elementsIn(parent, name)[0];
}

/** Converts the elements of one file. */
class Converter {
  constructor(private readonly path: string) {}

  /** The attributes and the properties, which any element may have. */
  common(element: XmlElement, depth: number = 0): Json {
    checkDepth(depth, this.path, "values");
    const properties = elementsIn(firstIn(element, "properties"), "property");
    return { ...element.attributes, properties: properties.map((property) => this.value(property, depth + 1)) };
  }

  value(element: XmlElement, depth: number): Json {
    const json = this.common(element, depth);
    json.type ??= "string";
    if (json.type === "list") json.value = elementsIn(element, "item").map((item) => this.value(item, depth + 1));
    // A string of several lines is the element's text.
    else if (json.type !== "class") json.value ??= element.text;
    return json;
  }

  object(element: XmlElement): Json {
    const json = this.common(element);
    for (const { name, attributes, text } of elementsIn(element)) {
      if (name === "ellipse" || name === "capsule" || name === "point") json[name] = true;
      if (name === "text") json.text = { text };
      if (name === "polygon" || name === "polyline") {
        const pairs = (attributes.points ?? "").match(/\S+/g) ?? [];
        json[name] = pairs.map((pair) => ({
          x: pair.split(",", 1)[0],
          y: pair.slice(pair.indexOf(",") + 1 || Infinity),
        }));
      }
    }
    return json;
  }

  objects(group: XmlElement | undefined): Json[] {
    return elementsIn(group, "object").map((object) => this.object(object));
  }

  tile(element: XmlElement): Json {
    const image = firstIn(element, "image")?.attributes;
    return {
      ...this.common(element),
      image: image?.source,
      imagewidth: image?.width,
      imageheight: image?.height,
      objectgroup: { objects: this.objects(firstIn(element, "objectgroup")) },
    };
  }

  tileset(element: XmlElement): Json {
    return {
      ...this.common(element),
      image: firstIn(element, "image")?.attributes.source,
      tileoffset: firstIn(element, "tileoffset")?.attributes,
      grid: firstIn(element, "grid")?.attributes,
      tiles: elementsIn(element, "tile").map((tile) => this.tile(tile)),
    };
  }

  data(element: XmlElement): Json {
    const { encoding, compression } = element.attributes;
    const cellsOf = (holder: XmlElement): unknown =>
      encoding ? holder.text : elementsIn(holder, "tile").map(({ attributes }) => attributes.gid ?? 0);
    const chunks = elementsIn(element, "chunk").map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
    return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(element) }) };
  }

  layers(parent: XmlElement, depth: number): Json[] {
    const layers = elementsIn(parent).filter(({ name }) => LAYER_TYPES.has(name));
    if (layers.length > 0) checkDepth(depth, this.path, "groups");
    return layers.map((layer) => {
      const data = firstIn(layer, "data");
      return {
        ...this.common(layer),
        ...(data && this.data(data)),
        type: LAYER_TYPES.get(layer.name),
        objects: this.objects(layer),
        layers: this.layers(layer, depth + 1),
      };
    });
  }

  root(element: XmlElement): Json {
    const type = element.name;
    if (type === "tileset") return { ...this.tileset(element), type };
    const tilesets = elementsIn(element, "tileset").map((tileset) => this.tileset(tileset));
    if (type === "template") return { type, tileset: tilesets[0], object: this.objects(element)[0] };
    return { ...this.common(element), type, tilesets, layers: this.layers(element, 0) };
  }
}

/** Each tag takes some hundreds of bytes once parsed, so they are counted first. */
function checkTagCount(text: string, path: string): void {
  let count = 0;
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) {
    if (++count > MAX_XML_TAGS) throw badMap(path, "the file has more than the limit of 2^22 XML tags");
  }
}

export function jsonOfXml(text: string, path: string): unknown {
  checkTagCount(text, path);
  try {
    // The parser would do this itself, but by copying the text at every line.
    return new Converter(path).root(parseXml(text.replace(/\r\n?/g, "\n")).root as XmlElement);
  } catch (error) {
    throw error instanceof XmlError ? new Malformed("XML", error.line, error.column) : error;
  }
}
