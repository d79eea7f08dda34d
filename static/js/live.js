// The entry point of every page that a socket keeps up to date.
import "./awake.js";
import "./composer.js";
import "./controls.js";
import "./dials.js";
import "./drag.js";
import "./fields.js";
import "./latest.js";
import "./log.js";
import "./menus.js";
import "./notes.js";
import "./panels.js";
import "./nights.js";
import "./queue.js";
import "./shortcuts.js";
import "./tray.js";
import "./uploads.js";
import "./your-turn.js";
// After the panels, since it reads what they have just drawn.
import "./map/tools.js";
import { connect } from "./socket.js";

connect();
