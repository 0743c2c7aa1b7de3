"""Logs in at HOST as USER with PASSWORD on the default ports, and prints how AMQP and HTTP answered."""

import base64
import http.client
import sys

import pika

host, user, password = sys.argv[1:]

try:
    pika.BlockingConnection(pika.ConnectionParameters(host, credentials=pika.PlainCredentials(user, password))).close()
    amqp = "open"
except pika.exceptions.ProbableAuthenticationError:
    amqp = "refused"

management = http.client.HTTPConnection(host, 15672, timeout=20)
credentials = base64.b64encode(f"{user}:{password}".encode()).decode()
# A header that claims loopback must count for nothing.
management.request("GET", "/api/whoami", headers={"Authorization": f"Basic {credentials}", "X-Forwarded-For": "127.0.0.1"})
print(amqp, management.getresponse().status)
