// The numbers and names of the Python engine, which `make web` generates with crazy_eights/export/constants.py.

export * from "../../crazy_eights/export/built/constants.mjs";
