// Loads a picture, and reads its pixels.

export async function loadPicture(url: string): Promise<HTMLImageElement> {
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode().catch((cause: unknown) => {
    throw new Error(`${url} could not be loaded`, { cause });
  });
  return picture;
}

export function newContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export function pixelsOf(picture: HTMLImageElement): ImageData {
  const context = newContext(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height);
}
