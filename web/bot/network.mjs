// What depends on the policy: its network's name and forward pass, and where its weights are unless the bot is told.

/* global exported -- from crazy_eights/export/templates/bot.js */
export const { NETWORK, forward, usualSource } = exported;
