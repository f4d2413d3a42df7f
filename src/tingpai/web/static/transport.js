// How a request reaches the app. The site with no server has its own: site/static/transport.js.
export const home = { hasServer: true };
export const send = (address, options) => fetch(address, options);
export const listen = (address) => new EventSource(address);
