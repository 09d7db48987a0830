import type { ElementHandle, Page } from "puppeteer-core";

/** Clicks the button on show whose name starts with `name`. */
export async function click(page: Page, name: string): Promise<void> {
  const find = (name: string) =>
    [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")].find(
      (button) =>
        button.offsetParent !== null &&
        !button.disabled &&
        (button.ariaLabel ?? button.textContent)?.trim().startsWith(name),
    );
  const button = await page.waitForFunction(find, { polling: 20 }, name).catch(() => {
    throw new Error(`There is no button "${name}".`);
  });
  await (button as ElementHandle).click();
}

/** Clicks the keys with these unshifted legends. */
export async function press(page: Page, ...legends: string[]): Promise<void> {
  for (const legend of legends) await page.click(`.key[data-key="${legend}"]`);
}

/** Drops a file on the page. */
export function drop(page: Page, name: string, text: string): Promise<void> {
  return page.evaluate(
    (name, text) => {
      const dataTransfer = { files: [new File([text], name)] };
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    },
    name,
    text,
  );
}

export function paste(page: Page, text: string): Promise<void> {
  return page.evaluate((text) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);
}
