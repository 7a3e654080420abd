// A position's events are already read and settled.

export const readDeeds = (events) => events;
export const settlePenalties = () => {};
