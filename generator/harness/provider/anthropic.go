package provider

import (
	"encoding/json"
	"errors"

	"github.com/pbench-site/pbench-site/generator/record"
)

// anthropicMessages is Anthropic's Messages API.
var anthropicMessages = api{
	path: "/v1/messages",
	headers: func(key string) map[string]string {
		return map[string]string{"X-Api-Key": key, "Anthropic-Version": "2023-06-01"}
	},
	body: func(r Request) map[string]any {
		return map[string]any{"model": r.Model, "messages": r.messages(), "max_tokens": r.MaxTokens}
	},
	decode: decodeMessage,
}

type message struct {
	Content    content `json:"content"`
	StopReason string  `json:"stop_reason"`
	Usage      struct {
		Input      int `json:"input_tokens"`
		CacheWrite int `json:"cache_creation_input_tokens"`
		CacheRead  int `json:"cache_read_input_tokens"`
		Output     int `json:"output_tokens"`
	} `json:"usage"`
}

func decodeMessage(body []byte) (Reply, error) {
	var m message
	if err := json.Unmarshal(body, &m); err != nil {
		return Reply{}, err
	}
	reply := Reply{
		Text:      m.Content.text,
		Reasoning: m.Content.thinking,
		Usage:     record.Usage{InputTokens: m.Usage.Input + m.Usage.CacheWrite + m.Usage.CacheRead, OutputTokens: m.Usage.Output},
	}
	switch m.StopReason {
	case "":
		return Reply{}, errors.New("it has no stop reason")
	case "end_turn", "stop_sequence":
	case "refusal":
		reply.Status = record.Filtered
	default: // max_tokens, model_context_window_exceeded, or a pause for a tool
		reply.Status = record.Truncated
	}
	return reply, nil
}
