//go:build desktop

package desktop

// Webview names the one that the window uses.
func (*Window) Webview() (string, error) { return "WebKit, which is part of macOS", nil }
