package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/discocat-go/discocat/internal/store"
)

const (
	attempts    = 3
	longestWait = time.Minute // that a server may ask for
)

var (
	errStalled = errors.New("the server stopped sending")
	errRefused = errors.New("the server refused")
)

type downloader struct {
	base     string        // the address that an origin is relative to
	patience time.Duration // the longest wait for the next byte
	pause    time.Duration // between attempts
}

func newDownloader() downloader {
	base := cmp.Or(os.Getenv("DISCOCAT_MIRROR"), "https://raw.githubusercontent.com")
	return downloader{base: strings.TrimSuffix(base, "/"), patience: 20 * time.Second, pause: time.Second}
}

// download gives path the file's bytes, or leaves it as it was. It tries again
// after a fault that may pass.
func (d downloader) download(ctx context.Context, f file, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	url := d.base + "/" + f.origin
	for attempt := 1; ; attempt++ {
		err := store.WriteFile(path, func(w io.Writer) error { return d.copy(ctx, w, url, f.sha256) })
		if err == nil {
			return nil
		}
		pause := d.pause
		if busy, ok := errors.AsType[busyError](err); ok {
			pause = max(pause, time.Until(busy.until))
		}
		if attempt == attempts || pause > longestWait || errors.Is(err, errChecksum) || errors.Is(err, errRefused) {
			return fmt.Errorf("%s: %w", url, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (d downloader) copy(ctx context.Context, w io.Writer, url, sha256 string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.patience, func() { cancel(errStalled) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return cmp.Or(context.Cause(ctx), errors.Unwrap(err)) // without the address, which the caller adds
	}
	defer response.Body.Close()
	switch status, until := response.StatusCode, retryAfter(response); {
	case status == http.StatusTooManyRequests, status != http.StatusOK && !until.IsZero():
		return busyError{response.Status, until}
	case status >= http.StatusInternalServerError:
		return errors.New(response.Status)
	case status != http.StatusOK:
		return fmt.Errorf("%w: %s", errRefused, response.Status)
	}
	alive := writerFunc(func() { watchdog.Reset(d.patience) })
	if err := copyChecked(io.MultiWriter(w, alive), response.Body, sha256); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// A busyError is a server's request to come back later.
type busyError struct {
	status string
	until  time.Time // zero if it did not say when
}

func (e busyError) Error() string {
	when := "later (GitHub's limit lasts about half an hour)"
	if !e.until.IsZero() {
		when = fmt.Sprintf("in %v, at %s", max(0, time.Until(e.until).Round(time.Second)), e.until.Local().Format("15:04 on 2 January"))
	}
	return fmt.Sprintf("%s: try again %s; a rerun resumes, and keeps the files that are here", e.status, when)
}

// retryAfter reads the header of that name, which holds seconds or a date (RFC 9110).
func retryAfter(response *http.Response) time.Time {
	value := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Now().Add(time.Duration(seconds) * time.Second)
	}
	date, _ := http.ParseTime(value)
	return date
}

// A writerFunc is called for each write, which it discards.
type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}
