package auth

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/sync/semaphore"
)

// Cache keeps one token per identity in memory. The zero value is ready.
type Cache struct {
	mutex   sync.Mutex
	entries map[cacheKey]*cacheEntry
}

// cacheKey is everything that decides whose token comes back.
type cacheKey struct {
	account, secret, chain string
	subject                string // whom a federation file stands for here
	servers                [3]string
}

type cacheEntry struct {
	turn  *semaphore.Weighted
	token *oauth2.Token
}

func (c *Cache) get(ctx context.Context, key cacheKey, rejected string, fetch func() (*oauth2.Token, error)) (*oauth2.Token, error) {
	entry := c.entry(key)
	if err := entry.turn.Acquire(ctx, 1); err != nil {
		return nil, context.Cause(ctx)
	}
	defer entry.turn.Release(1)
	if entry.token.Valid() && entry.token.AccessToken != rejected {
		return entry.token, nil
	}
	token, err := fetch()
	if err != nil {
		return nil, err
	}
	if token.AccessToken == "" {
		return nil, errors.New("the answer to signing in holds no token; check HTTPS_PROXY and any endpoint override")
	}
	entry.token = token
	return token, nil
}

func (c *Cache) entry(key cacheKey) *cacheEntry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[cacheKey]*cacheEntry{}
	}
	if c.entries[key] == nil {
		c.entries[key] = &cacheEntry{turn: semaphore.NewWeighted(1)}
	}
	return c.entries[key]
}
