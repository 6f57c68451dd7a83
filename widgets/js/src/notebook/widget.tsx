// The one bundle behind every rollcast widget. The `_shows` trait says which this one is.
import { type ComponentType, render } from "preact";
import controls from "../../../../rules/rollcast_rules/catalogue/en/controls.json";
import fields from "../../../../rules/rollcast_rules/catalogue/en/fields.json";
import graphics from "../../../../rules/rollcast_rules/catalogue/en/graphics.json";
import words from "../../../../rules/rollcast_rules/catalogue/en/words.json";
import { SceneComponent } from "../controls/SceneComponent";
import { AddressCard } from "../dashboard/Address";
import { Dashboard } from "../dashboard/Dashboard";
import { AudienceScreen } from "../dashboard/Preview";
import { Bench } from "../prep/Bench";
import { loadCatalogue } from "../text";
import { TrayComponent } from "../tray/TrayPanel";
import { App } from "./App";
import { Link, type Model } from "./link";

// biome-ignore lint/suspicious/noExplicitAny: each body is only given the view of its own Python class
const BODIES: Record<string, ComponentType<{ view: any }>> = {
  dashboard: Dashboard,
  scene: SceneComponent,
  tray: TrayComponent,
  audience: AudienceScreen,
  address: AddressCard,
  prep: Bench,
};

loadCatalogue(words, graphics, fields, controls);

export default function widget(): object {
  let link: Link;
  return {
    initialize({ model }: { model: Model }) {
      link = new Link(model);
      return link.open();
    },
    render({ model, el }: { model: Model; el: HTMLElement }) {
      const shows = String(model.get("_shows"));
      const Body = BODIES[shows];
      el.classList.add("rc-host");
      if (Body) render(<App link={link} shows={shows} Body={Body} />, el);
      link.greet();
      return () => render(null, el);
    },
  };
}
