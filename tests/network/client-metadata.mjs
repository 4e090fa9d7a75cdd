// Reads a client's metadata on stdin, and prints why a PDS would refuse the client, or null.
import { json } from 'node:stream/consumers'
import { JoseKey, OAuthProvider } from '@atproto/oauth-provider/provider'

const metadata = await json(process.stdin)
const provider = new OAuthProvider({
  issuer: 'https://pds.example.com',
  keyset: [await JoseKey.generate(['ES256'], 'key')],
  accountStore: {},
  deviceStore: {},
  lexiconStore: {},
  tokenStore: {},
  requestStore: {},
  safeFetch: async () => Response.json(metadata),
})
const problem = await provider.clientManager.getClient(metadata.client_id).then(
  () => null,
  (error) => error.message,
)
console.log(JSON.stringify(problem))
