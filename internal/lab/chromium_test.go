package lab

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/discocat-go/discocat/internal/store"
)

// A browser is a headless Chromium that can reach only loopback, driven over the DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	id       int

	errors  []string // what the console said went wrong
	outside []string // the addresses asked for beyond this machine
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	theirCommands, commands, err := os.Pipe()
	ok(t, err)
	replies, theirReplies, err := os.Pipe()
	ok(t, err)
	cmd := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), "--window-size=1300,1000",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	ok(t, cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // Chromium quits when its pipe closes
		_ = cmd.Wait()
		replies.Close()
	})

	b := &browser{t: t, commands: commands, replies: replies, reader: bufio.NewReader(replies)}
	var page struct{ TargetID, SessionID string }
	b.call("Target.createTarget", map[string]any{"url": "about:blank"}, &page)
	b.call("Target.attachToTarget", map[string]any{"targetId": page.TargetID, "flatten": true}, &page)
	b.session = page.SessionID
	for _, domain := range []string{"Runtime", "Log", "Network", "Page"} {
		b.call(domain+".enable", nil, nil)
	}
	return b
}

// send sends a command, and returns its number.
func (b *browser) send(method string, params object) int {
	b.t.Helper()
	b.id++
	request := map[string]any{"id": b.id, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	content, err := json.Marshal(request)
	ok(b.t, err)
	_, err = b.commands.Write(append(content, 0))
	ok(b.t, err)
	return b.id
}

// call sends a command and waits for its reply, noting the events that come first.
func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	id := b.send(method, params)
	ok(b.t, b.replies.SetReadDeadline(time.Now().Add(3*time.Minute)))
	for {
		content, err := b.reader.ReadBytes(0)
		ok(b.t, err)
		var message struct {
			ID     int
			Method string
			Result json.RawMessage
			Params struct {
				Type    string
				Entry   struct{ Level string }
				Request struct{ URL string }
			}
		}
		ok(b.t, json.Unmarshal(content[:len(content)-1], &message))
		switch url := message.Params.Request.URL; {
		case message.ID == id:
			if result != nil && message.Result != nil { // none while a page is being replaced
				ok(b.t, json.Unmarshal(message.Result, result))
			}
			return
		case message.Method == "Page.javascriptDialogOpening": // leave, though a notebook is unsaved
			b.send("Page.handleJavaScriptDialog", object{"accept": true})
		case message.Method == "Runtime.exceptionThrown", message.Params.Type == "error", message.Params.Entry.Level == "error":
			b.errors = append(b.errors, string(content[:min(len(content), 600)]))
		case strings.HasPrefix(url, "http") && !strings.HasPrefix(url, "http://127.0.0.1:"):
			b.outside = append(b.outside, url)
		}
	}
}

func (b *browser) visit(url string) {
	b.call("Page.navigate", map[string]any{"url": "about:blank"}, nil)
	b.await(`location.href == "about:blank"`)
	b.call("Page.navigate", map[string]any{"url": url}, nil)
}

// evaluate returns the value of a JavaScript expression, or else what it threw.
func (b *browser) evaluate(expression string) (value any, thrown string) {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails struct{ Exception struct{ Description string } }
	}
	b.call("Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "returnByValue": true, "userGesture": true}, &reply)
	return reply.Result.Value, reply.ExceptionDetails.Exception.Description
}

// do runs the body of an asynchronous function, and returns its result.
func (b *browser) do(statements string) any {
	b.t.Helper()
	value, thrown := b.evaluate("(async () => {" + statements + "})()")
	if thrown != "" {
		b.t.Fatalf("%s\nthrew %s", statements, thrown)
	}
	return value
}

// await evaluates a JavaScript expression until it is true.
func (b *browser) await(expression string) {
	b.t.Helper()
	var thrown string
	if !eventually(func() bool {
		var value any
		value, thrown = b.evaluate(expression)
		return value == true
	}) {
		b.screenshot("failure")
		b.t.Fatalf("never true: %s\n%s\nconsole: %q\noutside: %q", expression, thrown, b.errors, b.outside)
	}
}

// eventually reports whether a condition comes true. It is patient, for busy machines.
func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

// literal writes a value in JavaScript.
func literal(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// screenshot saves the page, if DISCOCAT_LAB_SCREENSHOTS names a folder.
func (b *browser) screenshot(name string) {
	b.t.Helper()
	if folder := os.Getenv("DISCOCAT_LAB_SCREENSHOTS"); folder != "" {
		var shot struct{ Data []byte }
		b.call("Page.captureScreenshot", object{"captureBeyondViewport": true}, &shot)
		ok(b.t, store.WriteBytes(filepath.Join(folder, fmt.Sprintf("%s-%v.png", name, b.do("return innerWidth"))), shot.Data))
	}
}

// widths are those of a phone, half a screen and a laptop.
var widths = []int{390, 800, 1400}

//go:embed testdata/unreadable.js
var unreadable string

// checkReadable waits for the pictures to fit the window, and fails the test if some never do.
func (b *browser) checkReadable(what string) {
	b.t.Helper()
	var faults any
	if !eventually(func() bool { faults = b.do(unreadable); return faults != "settling" }) || faults != "" {
		b.t.Errorf("%s at %v px:\n%s", what, b.do("return innerWidth"), faults)
	}
	b.screenshot(what)
}

// checkQuiet fails the test if anything went wrong or left the machine since the last check.
func (b *browser) checkQuiet(what string) {
	b.t.Helper()
	if len(b.errors)+len(b.outside) > 0 {
		b.t.Errorf("%s:\nconsole: %q\noutside: %q", what, b.errors, b.outside)
	}
	b.errors, b.outside = nil, nil
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
