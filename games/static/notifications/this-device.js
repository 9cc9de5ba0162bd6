// The settings' button for push. Once it is on, the page lists this device.
import { findState, showFailure, showState, whenAnswered } from "./push.js";

whenAnswered((state) => (state === "on" ? location.reload() : showState(state)));
findState().then(showState, showFailure);
