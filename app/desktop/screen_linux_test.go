package desktop_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is generous because it is spent only on failure.
const patience = 2 * time.Minute

// screen is a private X server, with a home of its own so that no test reads or writes the user's settings.
type screen struct {
	t   *testing.T
	env []string
}

func newScreen(t *testing.T) *screen {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "xclip", "import"} {
		if _, err := exec.LookPath(tool); err != nil {
			unavailable(t, err)
		}
	}
	s := &screen{t: t, env: isolatedEnv(t)}
	server := s.command("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, server)
	display, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(display))
	return s
}

func isolatedEnv(t *testing.T) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8",
		// Otherwise GTK starts a message bus, which outlives the test.
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
	}
}

func unavailable(t *testing.T, err error) {
	t.Helper()
	t.Fatalf("%v; `make test` sets this up", err)
}

// start runs cmd until the test ends, and returns a channel that closes when it has exited.
func start(t *testing.T, cmd *exec.Cmd) <-chan struct{} {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 20 * time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Callers that care read ProcessState.
		close(exited)
	}()
	t.Cleanup(func() {
		<-exited
		// WebKit's helpers leave a moment after their parent. The group is usually empty by now.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	})
	return exited
}

func (s *screen) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Env = s.env
	return cmd
}

func (s *screen) xdotool(args ...string) {
	s.t.Helper()
	if out, err := s.command("xdotool", args...).CombinedOutput(); err != nil {
		s.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

func (s *screen) press(keys ...string) {
	s.t.Helper()
	s.xdotool(append([]string{"key"}, keys...)...)
}

func (s *screen) click(at image.Point) {
	s.t.Helper()
	s.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
}

// clipboard is empty if nothing has been copied, or if its owner is too busy to answer.
func (s *screen) clipboard() string {
	ctx, cancel := context.WithTimeout(s.t.Context(), 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xclip", "-selection", "clipboard", "-out")
	cmd.Env = s.env
	out, _ := cmd.Output()
	return string(out)
}

func (s *screen) setClipboard(text string) {
	s.t.Helper()
	owner := s.command("xclip", "-selection", "clipboard", "-quiet")
	owner.Stdin = strings.NewReader(text)
	start(s.t, owner)
	s.await("the clipboard to hold the text", func() bool { return s.clipboard() == text })
}

func (s *screen) capture() []byte {
	s.t.Helper()
	out, err := s.command("import", "-silent", "-window", "root", "png24:-").Output()
	if err != nil {
		s.t.Fatalf("taking a screenshot: %v", err)
	}
	return out
}

// awaitPatch waits until area shows a solid patch of a colour, too large to be a letter's stroke, and returns it.
func (s *screen) awaitPatch(what string, area image.Rectangle, want color.RGBA) (at image.Point) {
	s.t.Helper()
	s.await(what, func() (found bool) {
		picture, err := png.Decode(bytes.NewReader(s.capture()))
		if err != nil {
			s.t.Fatal(err)
		}
		at, found = findPatch(picture, area, want)
		return found
	})
	return at
}

func findPatch(picture image.Image, area image.Rectangle, want color.RGBA) (image.Point, bool) {
	const width, height = 3, 10
	solid := func(x, y int) bool {
		for i := range width * height {
			if color.RGBAModel.Convert(picture.At(x+i%width, y+i/width)) != want {
				return false
			}
		}
		return true
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if solid(x, y) {
				return image.Pt(x+width, y+height/2), true
			}
		}
	}
	return image.Point{}, false
}

// await polls done. On giving up it keeps a screenshot, outside the test's own temporary folder.
func (s *screen) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			path := filepath.Join(os.TempDir(), fmt.Sprintf("schedlab-window-%d.png", os.Getpid()))
			if err := os.WriteFile(path, s.capture(), 0o600); err != nil {
				s.t.Error(err)
			}
			s.t.Fatalf("gave up waiting for %s; the screen is in %s", what, path)
		}
	}
}
