// The look of a whole page of ours: the overlay, or a phone's.
import { useLayoutEffect } from "preact/hooks";
import { t } from "../base/text";
import type { BrandView } from "../base/view";
import { loadOwnFont, themeOf, useLook, useOwnFont } from "./look";

// A rule with no specificity, not the page's own style, so that OBS's Custom CSS box still wins.
const sheet = document.head.appendChild(document.createElement("style")).sheet as CSSStyleSheet;
const { style } = sheet.cssRules[sheet.insertRule(":where(.rc-theme) {}")] as CSSStyleRule;

/** Resolves once each font of this look has arrived, or failed to. */
export function fontsLoaded(picked?: string, brand?: BrandView): Promise<unknown> {
  const print = themeOf(picked, brand) === "print";
  const wanted = [...document.fonts].filter(({ family }) => print || !family.includes("Old Standard"));
  return Promise.allSettled([...wanted.map((font) => font.load()), loadOwnFont(brand?.font)]);
}

/** With no theme given, the page stays as it is. */
export function usePageLook(picked?: string, brand?: BrandView, report?: (problem: string) => void): void {
  const { theme, variables } = useLook(picked, brand);
  const unreadable = useOwnFont(brand?.font) === "unreadable";
  useLayoutEffect(() => {
    if (!theme) return;
    document.documentElement.dataset.rcTheme = theme;
    style.cssText = "";
    for (const [name, value] of Object.entries(variables)) style.setProperty(name, value);
  }, [theme, JSON.stringify(variables)]);
  useLayoutEffect(() => {
    if (unreadable) report?.(t("air.font-unreadable"));
  }, [unreadable]);
}
