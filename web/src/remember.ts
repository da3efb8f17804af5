import type { Setting } from "./settings";

/**
 * Gives a setting the value that it had last time, if that is one of `choices`, and stores each
 * change. A browser that refuses storage just forgets.
 */
export function remember<Value>(name: string, setting: Setting<Value>, choices: readonly Value[]) {
  const key = `oneiro.${name}`;
  const stored = ifAllowed(() => localStorage.getItem(key));
  setting.value = choices.find((choice) => String(choice) === stored) ?? setting.value;
  setting.onChange((value) => ifAllowed(() => localStorage.setItem(key, String(value))));
}

function ifAllowed<Result>(useStorage: () => Result): Result | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
