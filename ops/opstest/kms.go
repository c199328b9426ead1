package opstest

import (
	"bytes"
	"errors"
	"strings"
)

func init() {
	mountAPI("cloudkms", "cloudkms/v1")
	const keys = "cloudkms.projects.locations.keyRings.cryptoKeys."
	handlers[keys+"encrypt"], handlers[keys+"decrypt"] = encrypt, decrypt
}

// seal is what a ciphertext starts with. The rest is the plaintext with its bits inverted, which is the same on every run.
func seal(key string, authenticated []byte) []byte {
	return []byte(checksumOf(append([]byte(key), authenticated...)) + ":")
}

func inverted(data []byte) []byte {
	for i := range data {
		data[i] ^= 0xff
	}
	return data
}

func encrypt(c *call) (Object, error) {
	key, version, _ := strings.Cut(c.path, "/cryptoKeyVersions/")
	_, missing := c.get(c.path)
	plain, plainVerified, plainErr := checked(c.body, "plaintext")
	authenticated, verified, err := checked(c.body, "additionalAuthenticatedData")
	sealed := append(seal(key, authenticated), inverted(plain)...)
	name := nameOf(c.path)
	if version == "" {
		name += "/cryptoKeyVersions/1"
	}
	return Object{
		"name": name, "ciphertext": encodeBytes(sealed), "ciphertextCrc32c": checksumOf(sealed),
		"verifiedPlaintextCrc32c": plainVerified, "verifiedAdditionalAuthenticatedDataCrc32c": verified,
	}, errors.Join(missing, plainErr, err)
}

func decrypt(c *call) (Object, error) {
	_, missing := c.get(c.path)
	sealed, _, sealedErr := checked(c.body, "ciphertext")
	authenticated, _, err := checked(c.body, "additionalAuthenticatedData")
	hidden, fits := bytes.CutPrefix(sealed, seal(c.path, authenticated))
	if !fits {
		err = invalid("Decryption failed: the ciphertext is invalid.")
	}
	plain := inverted(hidden)
	return Object{"plaintext": encodeBytes(plain), "plaintextCrc32c": checksumOf(plain)}, errors.Join(missing, sealedErr, err)
}
