// The entry point of every page that a socket keeps up to date.
import "./awake.js";
import "./composer.js";
import "./controls.js";
import "./dials.js";
import "./drag.js";
import "./fields.js";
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
// After the panels, since these read what they have just drawn.
import "./map/input.js";
import "./map/files.js";
import "./map/overlays.js";
import "./map/labels.js";
import "./stage/dock.js";
import "./stage/portraits.js";
import "./stage/result.js";
import "./stage/tabs.js";
import "./notes/reader.js";
import "./notes/suggestions.js";
import { connect } from "./socket.js";

connect();
