// Over HTTP/1.1 a browser opens only six connections to a site, so all of its tabs share this stream.
import { Connection } from "./connection.js";

const connection = new Connection();

addEventListener("connect", ({ ports: [port] }) => {
  const tell = (message) => port.postMessage(message);
  port.onmessage = ({ data }) => connection.hear(tell, data);
});
