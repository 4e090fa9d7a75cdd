// Run by ./start. Prints one JSON line of addresses when ready, and stops on SIGTERM.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { TestNetwork } from '@atproto/dev-env'

process.env.REDIS_HOST = '127.0.0.1:1' // asserted by dev-env, never used
const network = await TestNetwork.create({ dbPostgresSchema: 'daisychain', pds: { crawlers: [] } })

// Answers once the AppView has indexed every write so far, so that no test has to sleep.
const settle = createServer((_, response) =>
  network.processFullSubscription(20_000).then(
    () => response.end(),
    (error) => response.writeHead(500).end(String(error)),
  ),
).listen(0)
await once(settle, 'listening')

console.log(JSON.stringify({
  plc: network.plc.url,
  pds: network.pds.url,
  appview: network.bsky.url,
  settle: `http://127.0.0.1:${settle.address().port}`,
  validate: [process.execPath, `${import.meta.dirname}/validate.mjs`],
}))
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => process.exit(0))
