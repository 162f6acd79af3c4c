package provider

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pbench-site/pbench-site/generator/record"
)

// chatCompletions is OpenAI's format, which most other servers copy. They differ on the name of the limit:
// OpenAI's reasoning models refuse max_tokens, and Ollama ignores max_completion_tokens.
func chatCompletions(limitField string) api {
	return api{
		path: "/chat/completions",
		headers: func(key string) map[string]string {
			if key == "" {
				return nil
			}
			return map[string]string{"Authorization": "Bearer " + key}
		},
		body: func(r Request) map[string]any {
			return map[string]any{"model": r.Model, "messages": r.messages(), limitField: r.MaxTokens}
		},
		decode: decodeCompletion,
	}
}

type completion struct {
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Error        any    `json:"error"`
		Message      struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
			// Servers that return a trace use one of these two names.
			Reasoning        content `json:"reasoning"`
			ReasoningContent content `json:"reasoning_content"`
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Total      int `json:"total_tokens"`
	} `json:"usage"`
}

func decodeCompletion(body []byte) (Reply, error) {
	var c completion
	if err := json.Unmarshal(body, &c); err != nil {
		return Reply{}, err
	}
	if len(c.Choices) == 0 {
		return Reply{}, errors.New("it has no choices")
	}
	choice := c.Choices[0]
	message := choice.Message
	reply := Reply{
		Text:      cmp.Or(message.Content.text, message.Refusal),
		Reasoning: cmp.Or(message.Reasoning.text, message.ReasoningContent.text, message.Content.thinking),
		// Some servers count billed reasoning in the total alone.
		Usage: record.Usage{InputTokens: c.Usage.Prompt, OutputTokens: max(c.Usage.Completion, c.Usage.Total-c.Usage.Prompt)},
	}
	// Gemini adds a cause, as in "content_filter: RECITATION".
	switch reason, _, _ := strings.Cut(choice.FinishReason, ":"); {
	case choice.Error != nil, reason == "error", reason == "abort", reason == "insufficient_system_resource":
		return Reply{}, fmt.Errorf("it ended with %q", choice.FinishReason)
	case reason == "content_filter", message.Refusal != "":
		reply.Status = record.Filtered
	case reason == "length", reason == "model_length", reason == "tool_calls", reason == "function_call":
		reply.Status = record.Truncated
	case reason == "" && reply.Text == "":
		return Reply{}, errors.New("it has neither text nor a finish reason")
	}
	return reply, nil
}
