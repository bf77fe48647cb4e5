package lab

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

const usualPort = 8888

// A Server says where JupyterLab listens and what it shows.
type Server struct {
	Folder  string
	IP      string // loopback if empty
	Port    int    // 8888 or, if that is taken, any free one, if zero
	Token   string // random if empty
	Open    string // the notebook to show first, if any
	Browser bool   // open the user's browser
	Program string // if set, what "discocat" runs in cells and terminals, where it may not be installed
}

// Serve runs JupyterLab until ctx ends or it is shut down from its menu. It calls
// ready with the address to visit, token included, as soon as that answers.
func (l *Lab) Serve(ctx context.Context, s Server, ready func(address string)) error {
	s.IP, s.Token = cmp.Or(s.IP, "127.0.0.1"), cmp.Or(s.Token, rand.Text())
	port, err := freePort(s.IP, cmp.Or(s.Port, usualPort))
	if err != nil && s.Port == 0 {
		port, err = freePort(s.IP, 0)
	}
	if err != nil {
		return err
	}
	address := url.URL{Scheme: "http", Host: net.JoinHostPort(s.IP, strconv.Itoa(port)), Path: "/lab", RawQuery: "token=" + url.QueryEscape(s.Token)}
	if net.ParseIP(s.IP).IsUnspecified() {
		address.Host = net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	}
	if s.Open != "" {
		address.Path += "/tree/" + s.Open
	}

	// The token goes in a private file: a command line is visible to every user.
	private, err := os.MkdirTemp("", "discocat-lab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(private)
	config, err := json.Marshal(map[string]any{"IdentityProvider": map[string]string{"token": s.Token}})
	if err != nil {
		return err
	}
	configFile := filepath.Join(private, "token.json")
	if err := os.WriteFile(configFile, config, 0o600); err != nil {
		return err
	}

	cmd := l.jupyter(ctx, "lab", "--config="+configFile, "--allow-root", "-y", "--ip="+s.IP, "--port="+strconv.Itoa(port),
		"--ServerApp.port_retries=0", "--ServerApp.root_dir=.", "--LabApp.default_url="+address.EscapedPath(),
		"--LabApp.open_browser="+strconv.FormatBool(s.Browser))
	cmd.Dir = s.Folder
	if s.Program != "" {
		if err := os.Symlink(s.Program, filepath.Join(private, "discocat")); err != nil {
			return err
		}
		cmd.Env = append(cmd.Env, "PATH="+private+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	output, err := os.OpenFile(filepath.Join(private, "log"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for poll := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-poll:
			if conn, err := net.DialTimeout("tcp", address.Host, time.Second); err == nil {
				conn.Close()
				poll = nil
				ready(address.String())
			}
		case err := <-exited:
			if err == nil || ctx.Err() != nil {
				return nil
			}
			said, _ := os.ReadFile(output.Name())
			return fmt.Errorf("JupyterLab stopped: %w%s", err, lastLines(string(bytes.ReplaceAll(said, []byte(s.Token), []byte("…")))))
		}
	}
}

// freePort checks that a port is free. For port 0 it finds one.
func freePort(ip string, port int) (int, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(ip, strconv.Itoa(port)))
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}
