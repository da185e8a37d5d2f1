// HTTP: who is really asking, whether they may, and the answer.
#include "server/web/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { BODY_PIECE_BYTES = 16 << 10, HEAD_BYTES = 1024 };

#define CONTENT_POLICY                                                                             \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "                 \
    "img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "   \
    "frame-ancestors 'none'"

typedef struct {
    const char *status, *text;
} Refusal;

static const Refusal not_found = {"404 Not Found", "There is no such file. The game is at /.\n"};
static const Refusal wrong_method = {"405 Method Not Allowed", "Only GET and HEAD are served.\n"};
static const Refusal crowded = {"429 Too Many Requests",
                                "Too many connections come from your address.\n"};
static const Refusal unnamed_proxy = {
    "403 Forbidden", "This server is behind a proxy that it was not told of. Its host must name "
                     "the proxy's address with --web-proxy.\n"};
static const Refusal bad_forwarding = {"400 Bad Request",
                                       "The proxy's X-Forwarded-For does not end in an address.\n"};
static const Refusal other_origin = {"403 Forbidden", "Only this server's own page may connect.\n"};

typedef struct {
    char text[WEB_HEADERS_BYTES];
} HeaderText;

static bool has_header(const WebConnection *connection, enum lws_token_indexes token) {
    return lws_hdr_total_length(connection->wsi, token) > 0;
}

// Empty if it is absent. Repeated lines are joined with commas.
static HeaderText header_of(const WebConnection *connection, enum lws_token_indexes token) {
    HeaderText header;
    if (lws_hdr_copy(connection->wsi, header.text, sizeof header.text, token) <= 0) {
        header.text[0] = '\0';
    }
    return header;
}

// Only the last entry is the proxy's own word: the visitor may have written those before it.
static bool read_last_forwarded(const WebConnection *connection, Address *address) {
    const HeaderText header = header_of(connection, WSI_TOKEN_X_FORWARDED_FOR);
    const char *comma = strrchr(header.text, ',');
    const char *last = comma != NULL ? comma + 1 : header.text;
    Endpoint endpoint;
    Error ignored;
    return endpoint_parse(last, 0, &endpoint, &ignored) && ip_parse(endpoint.host, address);
}

static const Refusal *identify_visitor(Web *web, WebConnection *connection) {
    if (!has_header(connection, WSI_TOKEN_X_FORWARDED_FOR)) {
        return NULL;
    }
    if (connections_is_proxy(web, connection->peer)) {
        Address visitor;
        if (!read_last_forwarded(connection, &visitor)) {
            return &bad_forwarding;
        }
        connection->visitor = address_with_port(visitor, address_port(connection->peer));
        return connections_crowd(web, visitor, connection) ? &crowded : NULL;
    }
    const bool is_loopback = address_is_loopback(connection->peer);
    const AddressText peer = address_host_text(connection->peer);
    log_write(&web->setup.log, LOG_WARNING,
              "a proxy at %s forwards browsers, which %s; if it is yours, set web-proxy to %s",
              peer.text, is_loopback ? "are refused" : "all count as that address", peer.text);
    return is_loopback ? &unnamed_proxy : NULL;
}

static Endpoint endpoint_in(const char *header) {
    const char *scheme_end = strstr(header, "://");
    Endpoint endpoint = {0};
    Error ignored;
    endpoint_parse(scheme_end != NULL ? scheme_end + strlen("://") : header, 0, &endpoint,
                   &ignored);
    return endpoint;
}

// Any site could otherwise make its readers' browsers join, from their addresses or from loopback.
static const Refusal *check_origin(Web *web, const WebConnection *connection) {
    const Endpoint host = endpoint_in(header_of(connection, WSI_TOKEN_HOST).text);
    const Endpoint origin = endpoint_in(header_of(connection, WSI_TOKEN_ORIGIN).text);
    if (has_header(connection, WSI_TOKEN_ORIGIN) && strcmp(origin.host, host.host) != 0) {
        log_write(&web->setup.log, LOG_WARNING,
                  "refused a browser whose page is from '%.80s' but which asked for '%.80s'; a "
                  "proxy must pass the Host header on",
                  origin.host, host.host);
        return &other_origin;
    }
    Address asked;
    const bool asked_locally = address_parse_host(host.host, &asked) &&
                               (address_is_loopback(asked) || address_is_any(asked));
    const Address peer = connection->peer;
    if (!asked_locally && !has_header(connection, WSI_TOKEN_X_FORWARDED_FOR) &&
        (address_is_loopback(peer) || connections_is_proxy(web, peer))) {
        log_write(&web->setup.log, LOG_WARNING,
                  "a browser reached '%.80s' through %s with no X-Forwarded-For, so limits and "
                  "bans by address cannot tell such players apart; see web-proxy",
                  host.host, address_host_text(peer).text);
    }
    return NULL;
}

static bool write_bytes(const WebConnection *connection, const char *bytes, size_t size) {
    unsigned char buffer[LWS_PRE + BODY_PIECE_BYTES];
    memcpy(buffer + LWS_PRE, bytes, size);
    return lws_write(connection->wsi, buffer + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

static bool write_head(const WebConnection *connection, const char *status, const SiteFile *file,
                       const FileBytes *body) {
    char head[HEAD_BYTES];
    const int size =
        snprintf(head, sizeof head,
                 "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nCache-Control: %s\r\n%s"
                 "Vary: Accept-Encoding\r\nAllow: GET, HEAD\r\nConnection: close\r\n"
                 "Content-Security-Policy: " CONTENT_POLICY "\r\n"
                 "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n\r\n",
                 status, file->content_type, body->size,
                 file->is_immutable ? "public, max-age=31536000, immutable" : "no-store",
                 body == &file->gzipped ? "Content-Encoding: gzip\r\n" : "");
    return write_bytes(connection, head, (size_t)size);
}

static bool refuse(Web *web, const WebConnection *connection, const Refusal *refusal) {
    web->counts.refusals += refusal != &not_found;
    const SiteFile file = {.content_type = "text/plain; charset=utf-8",
                           .plain.size = strlen(refusal->text)};
    if (write_head(connection, refusal->status, &file, &file.plain) &&
        !has_header(connection, WSI_TOKEN_HEAD_URI)) {
        write_bytes(connection, refusal->text, file.plain.size);
    }
    return false;
}

static bool takes_gzip(const WebConnection *connection) {
    const HeaderText header = header_of(connection, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    const char *gzip = strstr(header.text, "gzip");
    if (gzip == NULL) {
        return false;
    }
    const char *weight = gzip + strcspn(gzip, ",=");
    return *weight != '=' || strtod(weight + 1, NULL) > 0;
}

bool requests_answer(Web *web, WebConnection *connection, const char *path) {
    const bool is_get = has_header(connection, WSI_TOKEN_GET_URI);
    const Refusal *refusal = is_get || has_header(connection, WSI_TOKEN_HEAD_URI)
                                 ? identify_visitor(web, connection)
                                 : &wrong_method;
    const SiteFile *file = refusal == NULL ? site_find(web->site, path) : NULL;
    if (file == NULL) {
        return refuse(web, connection, refusal != NULL ? refusal : &not_found);
    }
    const FileBytes *body =
        file->gzipped.data != NULL && takes_gzip(connection) ? &file->gzipped : &file->plain;
    if (!write_head(connection, "200 OK", file, body) || !is_get) {
        return false;
    }
    web->counts.pages += !file->is_immutable;
    connection->unsent = body->data;
    connection->unsent_size = body->size;
    connections_allow(connection, web->setup.limits.download_ms);
    lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0);
    lws_callback_on_writable(connection->wsi);
    return true;
}

bool requests_write_body(WebConnection *connection) {
    if (connection->unsent == NULL) {
        return true;
    }
    const size_t size =
        connection->unsent_size < BODY_PIECE_BYTES ? connection->unsent_size : BODY_PIECE_BYTES;
    if (size == 0 || !write_bytes(connection, connection->unsent, size)) {
        return false;
    }
    connection->unsent += size;
    connection->unsent_size -= size;
    lws_callback_on_writable(connection->wsi);
    return true;
}

bool requests_allow_upgrade(Web *web, WebConnection *connection, const char *protocol) {
    const bool is_ours = text_matches(protocol, "websocket") &&
                         strcmp(header_of(connection, WSI_TOKEN_GET_URI).text, "/ws") == 0;
    const Refusal *refusal = is_ours ? identify_visitor(web, connection) : &not_found;
    refusal = refusal != NULL ? refusal : check_origin(web, connection);
    return refusal == NULL || refuse(web, connection, refusal);
}
