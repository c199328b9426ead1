package redact

import (
	"path"
	"slices"
	"strings"
)

// IsSecretName tells whether a field, parameter, variable or property of this name may hold a secret.
func IsSecretName(name string) bool {
	name = squashed(name)
	// These end the names of things that only describe or point to a secret.
	if hasSuffix(name, "pagetoken", "synctoken", "secretid", "file", "path", "name", "type", "time", "uri", "url", "host", "publickey") {
		return false
	}
	return name == "sig" || name == "pin" || name == "auth" || name == "uploadid" ||
		hasSuffix(name, "key", "pass", "pwd", "psk", "jwt", "dsn", "hash", "salt") ||
		contains(name, "password", "passwd", "passphrase", "secret", "token", "credential", "assertion", "authorization", "cookie",
			"signature", "plaintext", "privatekey", "apikey", "accesskey", "keydata", "keystring", "keymaterial", "authstring", "connectionstring")
}

// holdsUsersText tells whether a field is one of those in which users put anything, passwords included.
func holdsUsersText(name string) bool {
	name = squashed(name)
	return slices.Contains([]string{"value", "data", "body", "content", "args", "argument", "arguments", "command", "commands"}, name) ||
		hasSuffix(name, "payload", "contents", "script", "env", "envs", "vars", "variables", "substitutions", "headers", "userdata", "blob")
}

// CarriesSecrets tells whether the method at a URL is one whose whole purpose is to move a secret.
func CarriesSecrets(address string) bool {
	address, query, _ := strings.Cut(address, "?")
	method := path.Base(address)
	if _, verb, custom := strings.Cut(method, ":"); custom {
		method = squashed(verb)
		return IsSecretName(verb) || method == "access" || method == "addversion" || hasSuffix(method, "sign") ||
			contains(method, "crypt", "decapsulate", "random", "signblob", "signjwt")
	}
	return contains(query, "alt=media", "uploadType=media", "uploadType=multipart") ||
		slices.Contains([]string{"token", "keys", "keyString", "hmacKeys", "authString", "serialPort", "screenshot"}, method)
}

// squashed gives one spelling to privateKey, private_key and PRIVATE-KEY.
func squashed(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func contains(name string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

func hasSuffix(name string, ends ...string) bool {
	return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, end) })
}
