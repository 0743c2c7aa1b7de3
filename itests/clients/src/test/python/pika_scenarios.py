"""Usage: pika_scenarios.py URL SCENARIO. Runs one scenario and prints what it saw."""

import sys

import pika
from pika.exceptions import ChannelClosedByBroker, NackError, UnroutableError


def new_queue(channel, arguments=None):
    return channel.queue_declare("", exclusive=True, arguments=arguments).method.queue


def work_queue(channel):
    channel.queue_declare("pika.work", durable=True)
    channel.confirm_delivery()
    for number in range(3):
        properties = pika.BasicProperties(delivery_mode=2, headers={"number": number})
        channel.basic_publish("", "pika.work", f"job-{number}", properties)
    channel.basic_qos(prefetch_count=1)
    for method, properties, body in channel.consume("pika.work"):
        print(body.decode(), properties.headers["number"], method.redelivered)
        if method.delivery_tag == 2:
            channel.basic_nack(method.delivery_tag)
        else:
            channel.basic_ack(method.delivery_tag)
        if body == b"job-2":
            break


def topics(channel):
    channel.exchange_declare("pika.logs", "topic")
    queue = new_queue(channel)
    channel.queue_bind(queue, "pika.logs", "*.error")
    for key in ["disk.info", "disk.error"]:
        channel.basic_publish("pika.logs", key, key)
    method, _, body = channel.basic_get(queue, auto_ack=True)
    print(body.decode(), method.message_count)


def refusals(channel):
    channel.confirm_delivery()
    try:
        channel.basic_publish("", "pika.missing", "lost", mandatory=True)
    except UnroutableError as error:
        print("returned", error.messages[0].method.reply_code)
    full = new_queue(channel, {"x-max-length": 1, "x-overflow": "reject-publish"})
    channel.basic_publish("", full, "fits")
    try:
        channel.basic_publish("", full, "does not fit")
    except NackError:
        print("nacked")
    try:
        channel.queue_declare("pika.missing", passive=True)
    except ChannelClosedByBroker as error:
        print("closed", error.reply_code)


def rpc(channel):
    def serve(server, _, properties, body):
        server.basic_publish("", properties.reply_to, body.upper())

    def show(client, _method, _properties, body):
        print(body.decode())
        client.stop_consuming()

    requests = new_queue(channel)
    channel.basic_consume(requests, serve, auto_ack=True)
    channel.basic_consume("amq.rabbitmq.reply-to", show, auto_ack=True)
    channel.basic_publish("", requests, "ping", pika.BasicProperties(reply_to="amq.rabbitmq.reply-to"))
    channel.start_consuming()


if __name__ == "__main__":
    url, scenario = sys.argv[1:]
    with pika.BlockingConnection(pika.URLParameters(url)) as connection:
        globals()[scenario](connection.channel())
