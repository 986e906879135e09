//go:build desktop

package desktop

import (
	"encoding/json"
	"runtime"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"

	"github.com/schedlab/schedlab/frontend"
)

// menus hands each chosen command to the page, which also runs them from its palette and shortcuts.
func menus(run func(id string), quit func()) (*menu.Menu, error) {
	var listed []struct {
		Menu   string
		Groups [][]struct{ ID, Title, Keys string }
	}
	if err := json.Unmarshal(frontend.Commands, &listed); err != nil {
		return nil, err
	}
	bar, mac := menu.NewMenu(), runtime.GOOS == "darwin"
	if mac {
		bar.Append(menu.AppMenu())
	}
	for _, m := range listed {
		items := bar.AddSubmenu(m.Menu)
		for i, group := range m.Groups {
			if i > 0 {
				items.AddSeparator()
			}
			for _, command := range group {
				var accelerator *keys.Accelerator
				// On Windows, Wails gives a key to the menu and to the page, which would run the command twice.
				if key, ok := strings.CutPrefix(command.Keys, "Mod+"); ok && runtime.GOOS != "windows" {
					accelerator = keys.CmdOrCtrl(key)
				}
				items.AddText(command.Title, accelerator, func(*menu.CallbackData) { run(command.ID) })
			}
		}
		if m.Menu == "File" && mac {
			bar.Append(menu.EditMenu()) // without it, macOS gives the page no copy or paste
		} else if m.Menu == "File" {
			items.AddSeparator()
			items.AddText("Quit", keys.CmdOrCtrl("q"), func(*menu.CallbackData) { quit() })
		}
	}
	return bar, nil
}
