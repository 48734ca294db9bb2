// What both sides draw, and when they count as the same.
export const width = 192;
export const height = 108;

export const time = 1.5;
export const tickRate = 60;
export const transitionProgresses = [0.25, 0.5, 0.8];
export const isfProgress = 0.4;

/** A match has at most this share of pixels off by more than these levels. */
export const match = { share: 0.01, levels: 8 };
/** A close match has no pixel off by more than these levels. */
export const closeLevels = 2;
