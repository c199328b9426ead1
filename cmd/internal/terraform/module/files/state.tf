# A destroy provisioner can read nothing but its own resource, so whatever it needs is kept in state.

locals {
  # Users' states hold this shape, and every later module must read it. A new shape takes a new version.
  stored = {
    version     = 1
    create      = local.shown_create
    destroy     = tolist([for word in var.destroy : var.destroy[0] == "-c" ? replace(word, "\r\n", "\n") : word])
    binary      = local.destroys || !can(regex(local.absolute_path, var.binary)) ? var.binary : null
    environment = local.destroys ? merge(local.settings, local.portable_sign_in) : {}
  }

  destroys = length(var.destroy) > 0

  # Digests, because these values may hold secrets. Changing how one is computed reruns every user's commands.
  # The environment may name create's target. With no create, a change to it is no reason to run destroy.
  digests = {
    for name, value in {
      command = [var.create, var.triggers, length(var.create) > 0 ? local.settings : {}]
      rerun   = var.rerun
    } : name => sha256(replace(jsonencode(value), local.crlf_in_json, "$1$2"))
  }
  crlf_in_json = "/(\\\\\\\\)|\\\\r(\\\\n)/" # the first group steps over a backslash that is text

  # Only for the reader of a plan.
  shown_create = nonsensitive(sensitive(issensitive(var.create))) ? ["(hidden)"] : [
    for word in nonsensitive(sensitive(var.create)) :
    nonsensitive(sensitive(issensitive(word) || length(regexall(local.key_or_token, word)) > 0 ? "(hidden)" : replace(word, "\r\n", "\n")))
  ]

  # A private key, also in base64 at each of its three offsets; a user's credential file; an access or refresh token.
  key_or_token = "PRIVATE KEY(?: BLOCK)?-----|UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW|\"refresh_token\\\\?\"\\s*:\\s*\\\\?\"|ya29\\.[\\w.-]{20}|\\b1//0[\\w-]{40}"

  holds_no_credentials = length(local.settings) == length(var.environment) && length(regexall(local.key_or_token, join("\n", compact(concat(var.destroy, values(var.environment)))))) == 0

  # The environment without its credentials, which are no reason to run again when they rotate.
  settings = {
    for name, value in var.environment : name => value
    if length(regexall("^(GOOGLE|GCLOUD|CLOUDSDK)_.*(CREDENTIAL|KEYFILE|ACCESS_TOKEN)", name)) == 0
  }

  # Of gcops's sources, only a token outranks this variable.
  sign_in = var.credentials == null ? {} : {
    CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE = var.credentials
    CLOUDSDK_AUTH_ACCESS_TOKEN             = ""
    CLOUDSDK_AUTH_ACCESS_TOKEN_FILE        = ""
  }
  portable_sign_in = var.credentials == null ? {} : merge(local.sign_in, {
    CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE = local.credentials_file
  })

  credentials_storable = var.credentials == null || local.credentials_file != null

  # A runner gives each run a new directory, so an absolute path is kept as the way there from the root module.
  credentials_file = (
    !try(fileexists(var.credentials), false) ? null :
    !can(regex(local.absolute_path, var.credentials)) ? var.credentials :
    join("/", concat([for _ in slice(local.from, local.shared, length(local.from)) : ".."], slice(local.to, local.shared, length(local.to))))
  )
  from   = split("/", trimsuffix(abspath("."), "/"))
  to     = split("/", abspath(coalesce(var.credentials, ".")))
  shared = length([for i, _ in local.from : i if try(slice(local.from, 0, i + 1) == slice(local.to, 0, i + 1), false)])

  absolute_path = "^([A-Za-z]:)?[/\\\\]"
}
