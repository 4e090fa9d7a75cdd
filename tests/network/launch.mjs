// Run by ./start. Prints one JSON line of addresses when ready, and stops on SIGTERM.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { TestNetwork } from '@atproto/dev-env'

process.env.REDIS_HOST = '127.0.0.1:1' // asserted by dev-env, never used
const network = await TestNetwork.create({ dbPostgresSchema: 'daisychain', pds: { crawlers: [] } })

const { bsky } = network
bsky.ctx.cfg.cfg.maxThreadDepth = 10 // as the live AppView has it

// Stalls are counted, since several test runs can share one network.
let stalls = 0
let switching = Promise.resolve()
const inTurn = (step) => (switching = switching.then(step, step))
const labels = bsky.db.db
const controls = {
  '/stall': () => inTurn(() => stalls++ === 0 && bsky.sub.stop()),
  '/resume': () => inTurn(() => stalls > 0 && --stalls === 0 && bsky.sub.restart()),
  // Answers once the AppView has indexed every write so far, so that no test has to sleep.
  '/settle': () => inTurn(() => stalls === 0 && network.processFullSubscription(20_000)),
  '/label': ({ uri, val }) => {
    const src = bsky.ctx.cfg.labelsFromIssuerDids[0]
    const cts = new Date().toISOString()
    return labels.insertInto('label').values({ uri, val, src, cts, cid: '', neg: false }).execute()
  },
  '/unlabel': ({ uri, val }) =>
    labels.deleteFrom('label').where('uri', '=', uri).where('val', '=', val).execute(),
  '/takedown': ({ did, applied }) =>
    network.pds.getAgent().com.atproto.admin.updateSubjectStatus(
      {
        subject: { $type: 'com.atproto.admin.defs#repoRef', did },
        takedown: { applied: applied === 'true' },
      },
      { encoding: 'application/json', headers: network.pds.adminAuthHeaders() },
    ),
}
const control = createServer(async (request, response) => {
  const url = new URL(request.url, 'http://127.0.0.1')
  try {
    await controls[url.pathname](Object.fromEntries(url.searchParams))
    response.end()
  } catch (error) {
    response.writeHead(500).end(String(error))
  }
}).listen(0)
await once(control, 'listening')

console.log(JSON.stringify({
  plc: network.plc.url,
  pds: network.pds.url,
  appview: bsky.url,
  appview_did: bsky.serverDid,
  control: `http://127.0.0.1:${control.address().port}`,
  validate: [process.execPath, `${import.meta.dirname}/validate.mjs`],
}))
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => process.exit(0))
