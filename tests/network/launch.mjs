// Run by ./start. Prints one JSON line of addresses when ready, and stops on SIGTERM.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { TestNetwork } from '@atproto/dev-env'
import { speedUp } from './speed.mjs'

process.env.REDIS_HOST = '127.0.0.1:1' // asserted by dev-env, never used
const network = await TestNetwork.create({ dbPostgresSchema: 'daisychain', pds: { crawlers: [] } })

const { bsky } = network
bsky.ctx.cfg.cfg.maxThreadDepth = 10 // as the live AppView has it
speedUp(network)

// Lag is per account, since several tests share the network at once.
const backlogs = new Map()
const { firehose, runner } = bsky.sub.current
const index = firehose.opts.handleEvent
firehose.opts.handleEvent = (event) => backlogs.get(event.did)?.push(event) ?? index(event)

// Answers once the AppView has indexed every write so far, so that no test has to sleep.
async function settle() {
  const newest = await network.pds.ctx.sequencer.curr()
  while (runner.getCursor() < newest) await setTimeout(2)
  await bsky.sub.background.processAll()
}

const labels = bsky.db.db
const controls = {
  '/settle': settle,
  '/stall': async ({ dids }) => {
    await settle()
    const backlog = []
    for (const did of dids) backlogs.set(did, backlog)
  },
  '/resume': async ({ dids }) => {
    const backlog = backlogs.get(dids[0]) ?? []
    while (backlog.length) await index(backlog.shift())
    for (const did of dids) backlogs.delete(did)
  },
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
    await controls[url.pathname]({ ...Object.fromEntries(url.searchParams), dids: await json(request) })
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
