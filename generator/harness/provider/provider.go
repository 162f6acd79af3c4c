// Package provider makes one call to a model's API, and says what came of it. Waiting and retrying are the caller's.
package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/record"
)

// apis lists the wire formats, by the name that a [[provider]] gives as its api.
var apis = map[string]api{
	"anthropic":         anthropicMessages,
	"openai":            chatCompletions("max_completion_tokens"),
	"openai-compatible": chatCompletions("max_tokens"),
}

// APIs returns the names of the wire formats.
func APIs() []string { return slices.Sorted(maps.Keys(apis)) }

// api is one wire format.
type api struct {
	// path is added to the base URL, less any start of it that the base URL already ends with.
	path    string
	headers func(key string) map[string]string
	body    func(Request) map[string]any
	// decode reads the body of a successful call.
	decode func(body []byte) (Reply, error)
}

// Request is one user message, with no system prompt.
type Request struct {
	Model     string
	Prompt    string
	MaxTokens int
	Params    config.Params
}

func (r Request) messages() []map[string]string {
	return []map[string]string{{"role": "user", "content": r.Prompt}}
}

// Reply is what a model said. Its Usage is zero if the provider reported none.
type Reply struct {
	Text      string
	Reasoning string
	Status    record.Status
	Usage     record.Usage
}

const (
	// defaultTimeout is that of the providers' own SDKs.
	defaultTimeout = 10 * time.Minute
	connectTimeout = 10 * time.Second
	maxBodyBytes   = 16 << 20
	// shortestSecret tells a real key from a placeholder such as "ollama", which an answer may well hold.
	shortestSecret = 12
)

// Client calls one provider, from any number of goroutines.
type Client struct {
	api  api
	url  string
	key  string
	http *http.Client
}

// New returns a client for a provider whose settings have been checked.
func New(settings config.Provider, key string) (*Client, error) {
	c := &Client{api: apis[settings.API], key: key}
	base, err := url.Parse(settings.BaseURL)
	if err != nil {
		return nil, err
	}
	c.url = join(base, c.api.path)
	transport := &http.Transport{
		// The keep-alive probes stop a gateway from dropping a connection while a model thinks.
		DialContext:         (&net.Dialer{Timeout: connectTimeout, KeepAlive: 30 * time.Second}).DialContext,
		TLSHandshakeTimeout: connectTimeout,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: settings.Connections(),
		IdleConnTimeout:     time.Minute,
	}
	if settings.Proxy != "" {
		proxy, err := url.Parse(settings.Proxy)
		if err != nil {
			return nil, err
		}
		transport.Proxy = http.ProxyURL(proxy)
	}
	c.http = &http.Client{
		Transport: transport,
		Timeout:   cmp.Or(time.Duration(settings.TimeoutSeconds*float64(time.Second)), defaultTimeout),
		// A redirect would carry the key and a private question to a place that the config does not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return c, nil
}

// join adds path to base without repeating what they share: people write a base URL with or without "/v1".
func join(base *url.URL, path string) string {
	root := strings.TrimRight(base.Path, "/")
	for shared := path; shared != ""; shared = shared[:strings.LastIndex(shared, "/")] {
		if rest, ok := strings.CutSuffix(root, shared); ok {
			root = rest
			break
		}
	}
	full := *base
	full.Path, full.RawPath = root+path, ""
	return full.String()
}

// Close lets go of idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Send makes one call. Neither its reply nor its failure holds the key.
func (c *Client) Send(ctx context.Context, request Request) (Reply, *Failure) {
	reply, failure := c.exchange(ctx, request)
	if failure != nil {
		failure.Message = excerpt(c.redact(failure.Message))
		return Reply{}, failure
	}
	if len(c.key) >= shortestSecret {
		reply.Text, reply.Reasoning = c.redact(reply.Text), c.redact(reply.Reasoning)
	}
	return reply, nil
}

func (c *Client) redact(text string) string {
	if c.key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

func (c *Client) exchange(ctx context.Context, request Request) (Reply, *Failure) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	post, err := c.post(httptrace.WithClientTrace(ctx, trace), request)
	if err != nil {
		return Reply{}, &Failure{Kind: Unavailable, Message: err.Error()}
	}
	response, err := c.http.Do(post)
	if err != nil {
		return Reply{}, lost(err, connected.Load())
	}
	defer func() { _ = response.Body.Close() }() // It has been read, or has already failed.
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes))
	if response.StatusCode != http.StatusOK {
		return Reply{}, refused(response.StatusCode, response.Header, body)
	}
	if err != nil {
		return Reply{}, lost(err, connected.Load())
	}
	reply, err := c.api.decode(body)
	if err == nil {
		return reply, nil
	}
	// OpenRouter reports a failure upstream inside a 200, with the status as its code.
	if status, ok := readError(body).Code.(float64); ok && status >= http.StatusBadRequest {
		failure := refused(int(status), response.Header, body)
		failure.MayBeBilled = true
		return Reply{}, failure
	}
	return Reply{}, &Failure{Kind: Transient, MayBeBilled: true, Message: fmt.Sprintf("the reply cannot be read (%v): %s", err, body)}
}

func (c *Client) post(ctx context.Context, request Request) (*http.Request, error) {
	fields := map[string]any{}
	maps.Copy(fields, request.Params)
	maps.Copy(fields, c.api.body(request))
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("User-Agent", "pbench-site")
	for name, value := range c.api.headers(c.key) {
		post.Header.Set(name, value)
	}
	return post, nil
}
