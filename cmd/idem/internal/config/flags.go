package config

// StoreFlags find the store.
type StoreFlags struct {
	Config string `placeholder:"FILE" help:"The TOML file of settings. Other flags override it."`
	Store  string `placeholder:"URL" help:"Where records are kept: sqlite:PATH, postgres://..., redis://... or memory: (default sqlite:idem.db)."`
}

// Flags are the flags of idem serve. One that is empty leaves the file's setting.
type Flags struct {
	StoreFlags
	Upstream    string `placeholder:"URL" help:"The application to guard, such as http://localhost:3000."`
	Listen      string `placeholder:"HOST:PORT" help:"Where clients connect (default 127.0.0.1:8080)."`
	AdminListen string `placeholder:"HOST:PORT" help:"Where /v1, the console, /metrics and /healthz are served (default: a free port on 127.0.0.1)."`

	CallerHeader   string   `placeholder:"NAME" xor:"caller" help:"Name the caller by this header, which a trusted proxy sets."`
	CallerAPIKey   string   `name:"caller-api-key" placeholder:"NAME" xor:"caller" help:"Name the caller by the hash of the API key in this header."`
	SingleCaller   bool     `xor:"caller" help:"Treat all clients as one caller."`
	TrustedProxies []string `placeholder:"CIDR" help:"The peers that may set the caller's header and X-Forwarded-*."`

	LogFormat string `placeholder:"FORMAT" help:"text or json (default text)."`
	LogLevel  string `placeholder:"LEVEL" help:"info, warn or error (default info)."`
}

func (r *reader) override(flags *Flags) {
	f := &r.file
	if flags.CallerHeader != "" || flags.CallerAPIKey != "" || flags.SingleCaller {
		f.Caller = callerTable{Single: flags.SingleCaller, TrustedProxies: f.Caller.TrustedProxies}
	}
	if len(flags.TrustedProxies) > 0 {
		f.Caller.TrustedProxies, r.flagged["caller.trusted_proxies"] = flags.TrustedProxies, "--trusted-proxies"
	}
	for _, o := range []struct {
		flag, value, path string
		setting           *string
	}{
		{"--store", flags.Store, "store", &f.Store},
		{"--upstream", flags.Upstream, "upstream", &f.Upstream},
		{"--listen", flags.Listen, "listen", &f.Listen},
		{"--admin-listen", flags.AdminListen, "admin_listen", &f.AdminListen},
		{"--caller-header", flags.CallerHeader, "caller.header", &f.Caller.Header},
		{"--caller-api-key", flags.CallerAPIKey, "caller.api_key", &f.Caller.APIKey},
		{"--log-format", flags.LogFormat, "log_format", &f.LogFormat},
		{"--log-level", flags.LogLevel, "log_level", &f.LogLevel},
	} {
		if o.value != "" {
			*o.setting, r.flagged[o.path] = o.value, o.flag
		}
	}
}
