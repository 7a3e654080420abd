// What depends on the policy: the games on offer, the usual one, and the size of the download.

/* global offered -- from crazy_eights/export/templates/index.html */
export const { GAMES, USUAL, POLICY_BYTES } = offered;
