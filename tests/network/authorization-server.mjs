// The reference PDS's OAuth provider on loopback, where no PDS could fetch a client's metadata.
// It reads {documents, did} as a line on stdin, prints its address, and runs until stdin closes.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'
import { oauthMiddleware } from '@atproto/oauth-provider/middleware'
import { JoseKey, OAuthProvider } from '@atproto/oauth-provider/provider'

const input = createInterface({ input: process.stdin }).on('close', () => process.exit())
const { documents, did } = JSON.parse((await once(input, 'line'))[0])
const server = createServer().listen(0, '127.0.0.1')
await once(server, 'listening')
const issuer = `http://127.0.0.1:${server.address().port}`

const account = { did, pds: 'did:web:pds.example.com' }
const requests = new Map()
const tokens = new Map()
const findToken = (test) => [...tokens.values()].find(test) ?? null

const provider = new OAuthProvider({
  issuer,
  keyset: [await JoseKey.generate(['ES256'], 'key')],
  safeFetch: async ({ url }) => Response.json(documents[url]),
  accountStore: { getAccount: async () => ({ account }) },
  deviceStore: {},
  lexiconStore: {},
  requestStore: {
    createRequest: async (id, data) => requests.set(id, data),
    readRequest: async (id) => requests.get(id),
    updateRequest: async (id, changes) => Object.assign(requests.get(id), changes),
    deleteRequest: async (id) => requests.delete(id),
    consumeRequestCode: async (code) => {
      const [requestId, data] = [...requests].find(([, each]) => each.code === code) ?? []
      return requests.delete(requestId) ? { requestId, data } : null
    },
  },
  tokenStore: {
    createToken: async (id, data, currentRefreshToken) =>
      tokens.set(id, { id, data, account, currentRefreshToken }),
    rotateToken: async (old, id, currentRefreshToken, changes) => {
      tokens.set(id, { id, data: { ...tokens.get(old).data, ...changes }, account, currentRefreshToken })
      tokens.delete(old)
    },
    deleteToken: async (id) => tokens.delete(id),
    findTokenByCode: async (code) => findToken((each) => each.data.code === code),
    findTokenByRefreshToken: async (token) => findToken((each) => each.currentRefreshToken === token),
  },
})

const controls = {
  // In place of the consent page.
  '/oauth/authorize': async ({ client_id, request_uri }) => {
    const client = await provider.clientManager.getClient(client_id)
    const { parameters } = await provider.requestManager.get(request_uri, 'device', client_id)
    const code = await provider.requestManager.setAuthorized(request_uri, client, account, 'device')
    return { code, state: parameters.state, iss: issuer, prompt: parameters.prompt }
  },
  '/age': async ({ days }) => {
    for (const { data } of tokens.values()) {
      for (const moment of ['createdAt', 'updatedAt']) {
        data[moment] = new Date(data[moment] - days * 86_400_000)
      }
    }
    return {}
  },
}
const middleware = oauthMiddleware(provider)
server.on('request', async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer)
  if (!(pathname in controls)) return middleware(request, response)
  response.end(JSON.stringify(await controls[pathname](Object.fromEntries(searchParams))))
})
console.log(issuer)
