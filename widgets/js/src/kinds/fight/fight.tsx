import type { Kit, Script } from "../script";
import { graphicWith } from "./graphic";
import { controlsWith } from "./panel";
import type { FightControls, FightGraphic } from "./view";

export default (kit: Kit): Script<FightGraphic, FightControls> => ({
  icon: "M4 4l13 13M20 4 7 17M14 20l6-6M4 14l6 6M18 18l2 2M6 18l-2 2",
  height: 270,
  Graphic: graphicWith(kit),
  ...controlsWith(kit),
});
