package provider

import (
	"bytes"
	"encoding/json"
)

// content is a message's text, given as a string or as a list of blocks, with its thinking blocks set apart.
type content struct {
	text, thinking string
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *content) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, &c.text)
	}
	var blocks []struct {
		Type     string  `json:"type"`
		Text     string  `json:"text"`
		Thinking content `json:"thinking"`
	}
	if err := json.Unmarshal(data, &blocks); err != nil {
		return err
	}
	for _, block := range blocks {
		switch block.Type {
		case "text":
			c.text += block.Text
		case "thinking":
			c.thinking += block.Thinking.text
		}
	}
	return nil
}
