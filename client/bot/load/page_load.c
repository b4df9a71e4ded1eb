#include "client/bot/load/page_load.h"

#include "common/io/ticker.h"

enum { MOST_FILE_BYTES = 16 * 1024 * 1024 };

static void disconnect(PageConnection *connection) {
    if (connection->stream) stream_close(connection->stream);
    connection->stream = NULL;
}

void page_load_stop(PageLoad *load) {
    for (int i = 0; i < PAGE_CONNECTIONS; i++) disconnect(&load->connections[i]);
    buffer_free(&load->body);
    if (!load->ended_at) load->ended_at = clock_now();
}

static void fail(PageConnection *connection, const char *cause) {
    PageLoad *load = connection->load;
    problem_set(&load->failure, "cannot load %s: %s", load->files->paths[connection->file], cause);
    page_load_stop(load);
}

static void send_request(void *context) {
    PageConnection *connection = context;
    const PageLoad *load = connection->load;
    char host[ENDPOINT_SIZE];
    address_format(&load->dial.address, host);
    Buffer request = {0};
    buffer_printf(&request, "GET %s HTTP/1.1\r\nHost: %s\r\nAccept-Encoding: %s\r\n\r\n",
                  load->files->paths[connection->file], host, load->found ? "identity" : "gzip");
    stream_send(connection->stream, buffer_bytes(&request));
    buffer_free(&request);
}

static void on_received(void *context, Bytes bytes);
static void on_closed(void *context, const char *cause, bool final);

static void ask_for_next(PageLoad *load, PageConnection *connection) {
    static const StreamHandlers HANDLERS = {
        .opened = send_request, .received = on_received, .closed = on_closed};
    if (load->asked == load->files->count) {
        disconnect(connection);
        return;
    }
    connection->load = load;
    connection->file = load->asked++;
    http_parser_init(&connection->parser, HTTP_RESPONSE);
    connection->parser.data = load;
    if (connection->stream)
        send_request(connection);
    else
        connection->stream = stream_dial(load->network, &load->dial, &HANDLERS, connection);
}

static bool find_more_files(PageConnection *connection) {
    PageLoad *load = connection->load;
    buffer_append(&load->body, "", 1);
    load->body.size = 0;
    return page_files_scan(load->found, connection->file, (const char *)load->body.data);
}

static void take_response(PageConnection *connection) {
    PageLoad *load = connection->load;
    if (connection->parser.status_code != HTTP_STATUS_OK) {
        Problem cause;
        problem_set(&cause, "the answer was HTTP %d", connection->parser.status_code);
        fail(connection, cause.text);
    } else if (load->found && !find_more_files(connection)) {
        fail(connection, "the page has too many files");
    } else if (++load->received == load->files->count) {
        page_load_stop(load);
    } else {
        if (!http_should_keep_alive(&connection->parser)) disconnect(connection);
        bool opens_the_rest = connection->file == 0 && !load->found;
        ask_for_next(load, connection);
        for (int i = 1; opens_the_rest && i < PAGE_CONNECTIONS; i++)
            ask_for_next(load, &load->connections[i]);
    }
}

static int on_body(http_parser *parser, const char *data, size_t size) {
    PageLoad *load = parser->data;
    if (load->found) buffer_append(&load->body, data, size);
    return load->body.size > MOST_FILE_BYTES;
}

static int on_complete(http_parser *parser) {
    http_parser_pause(parser, true);
    return 0;
}

/* No bytes stand for the end of the stream. HPE_PAUSED means that the response is whole. */
static enum http_errno parse(PageConnection *connection, Bytes bytes) {
    static const http_parser_settings SETTINGS = {.on_body = on_body,
                                                  .on_message_complete = on_complete};
    http_parser_execute(&connection->parser, &SETTINGS, (const char *)bytes.data, bytes.size);
    return HTTP_PARSER_ERRNO(&connection->parser);
}

static void on_received(void *context, Bytes bytes) {
    PageConnection *connection = context;
    connection->load->bytes += bytes.size;
    enum http_errno status = parse(connection, bytes);
    if (status == HPE_PAUSED)
        take_response(connection);
    else if (status != HPE_OK)
        fail(connection, status == HPE_CB_body ? "it is too large" : "the answer was not HTTP");
}

static void on_closed(void *context, const char *cause, bool final) {
    (void) final;
    PageConnection *connection = context;
    connection->stream = NULL;
    if (parse(connection, (Bytes){(const uint8_t *)"", 0}) == HPE_PAUSED)
        take_response(connection);
    else
        fail(connection, cause);
}

void page_load_start(PageLoad *load) {
    load->began_at = clock_now();
    ask_for_next(load, &load->connections[0]);
}

bool page_load_is_over(PageLoad *load) {
    if (!load->ended_at && clock_now() > load->began_at + PAGE_PATIENCE_SECONDS * SECOND) {
        problem_set(&load->failure, "the page and its files did not load in %d s",
                    PAGE_PATIENCE_SECONDS);
        page_load_stop(load);
    }
    return load->ended_at != 0;
}
