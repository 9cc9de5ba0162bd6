import { attachChart } from "./chances.js";

attachChart((at) => location.assign(`${document.querySelector(".chances").dataset.replay}?at=${at}`));
