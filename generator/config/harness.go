package config

// Harness is the part of config.toml that collect and judge read.
type Harness struct {
	Providers []Provider `toml:"provider"`
	Judges    []Judge    `toml:"judge"`
}

// Provider is a [[provider]]: an API that serves models.
type Provider struct {
	ID string `toml:"id"`
}

// Endpoint says where and how a contestant or judge is called.
type Endpoint struct {
	Provider string `toml:"provider"`
}

// Judge is a [[judge]]: one model on the panel.
type Judge struct {
	ID string `toml:"id"`
	// Creator and Family let the audit look for a judge's favour toward its own kin.
	Creator string `toml:"creator"`
	Family  string `toml:"family"`
	Endpoint
}
