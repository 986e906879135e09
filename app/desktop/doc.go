// Package desktop is the native window. Only a build with the desktop tag has one, and links GTK.
package desktop
