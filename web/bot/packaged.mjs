// Where bot.js finds its policy unless it is told: in a module, since every bundler takes those along.

export async function usualSource() {
  const { default: base64 } = await import("./policy.js");
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}
