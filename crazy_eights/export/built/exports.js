export const { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;
