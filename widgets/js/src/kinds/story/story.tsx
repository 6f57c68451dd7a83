// The story's graphic: its title, and the portraits of those who are present.
import type { Kit, Script } from "../script";
import type { StoryGraphic } from "./view";

export default function story(kit: Kit): Script<StoryGraphic> {
  const { Name, Portrait } = kit;
  return {
    icon: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1ZM12 6v14",
    height: 96,
    Graphic({ view, corner }) {
      const shown = view.present.slice(0, corner ? 5 : 12);
      const named = !corner && shown.length <= 5;
      return (
        <div class="rc-slab story" data-corner={corner}>
          <div class="rc-tab">
            <Name text={view.name} size={corner ? 36 : 46} width={corner ? 410 : 560} least={24} />
          </div>
          {shown.map((name) => (
            <div key={name} class="story-present">
              <Portrait name={name} size={corner ? 56 : 68} />
              {named && <Name text={name} size={32} width={1100 / shown.length - 96} least={22} />}
            </div>
          ))}
          {view.present.length > shown.length && <b>+{view.present.length - shown.length}</b>}
        </div>
      );
    },
  };
}
