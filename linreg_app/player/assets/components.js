// The page's components, by the names that Python gives them. They load together, so that none can be
// missing when the network has gone.

export { mount as copy } from "./copy.js";
export { mount as dialog } from "./dialog.js";
export { mount as grid } from "./grid.js";
export { mount as intake } from "./intake.js";
export { mount as lesson } from "./lesson.js";
export { mount as player, mountPage as page } from "./main.js";
export { mount as sheet } from "./sheet.js";

import "./keypad.js";
import "./twice.js";
