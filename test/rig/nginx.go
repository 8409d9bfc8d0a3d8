package rig

import (
	"fmt"
	"os"
	"path/filepath"
)

// nginxMain stands in for a distribution's nginx.conf, and keeps every file in one directory.
const nginxMain = `daemon off;
pid nginx.pid;
events { worker_connections 1024; }
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
%s
}
`

// Service is a program other than slidesolver that answers HTTP.
type Service struct {
	*Process
	Client
}

// Nginx balances over two replicas. Of the shipped configuration, only the addresses change.
func (r *Rig) Nginx(first, second *Server) (Service, error) {
	return r.NginxBefore(first.Addr, second.Addr)
}

// NginxBefore balances over two addresses, with pairs of old and new text replaced in the configuration.
func (r *Rig) NginxBefore(first, second string, pairs ...string) (Service, error) {
	addr, err := FreeAddr()
	if err != nil {
		return Service{}, err
	}
	site, err := r.Shipped("nginx/slidesolver.conf",
		append(pairs, "listen 80;", "listen "+addr+";", "replica-1:8080", first, "replica-2:8080", second)...)
	if err != nil {
		return Service{}, err
	}
	dir, err := r.Dir("nginx-files")
	if err != nil {
		return Service{}, err
	}
	config := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, nginxMain, site), 0o644); err != nil {
		return Service{}, err
	}
	return r.startService(addr, "/healthz", "nginx", "-p", dir, "-c", config, "-e", "stderr")
}

func (r *Rig) startService(addr, readyPath, program string, args ...string) (Service, error) {
	process, err := r.Start(program, args...)
	if err != nil {
		return Service{}, err
	}
	service := Service{process, NewClient(addr)}
	return service, process.Await(func() error { return service.Probe(readyPath) })
}
