// Where bot.mjs finds its policy unless it is told.

export const usualSource = () => new URL("./policy.bin", import.meta.url);
