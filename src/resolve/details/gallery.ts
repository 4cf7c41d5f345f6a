/** The gallery, led by the main image. */
export function withMainImage(image: string | null, images: readonly string[]): string[] {
  return [...new Set([image ?? [], images].flat())];
}
