// Package desktop opens the native window. It is the only package that imports Wails, and does so only
// under the desktop build tag, so that a build without the tag needs no GTK or WebKit.
package desktop
