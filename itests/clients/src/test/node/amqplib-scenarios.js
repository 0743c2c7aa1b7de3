// Usage: amqplib-scenarios.js URL SCENARIO. Runs one scenario and prints what it saw.
const { once } = require('node:events');
const amqp = require('amqplib');

const newQueue = async (channel, options) => (await channel.assertQueue('', { exclusive: true, ...options })).queue;

const firstFrom = (channel, queue) => new Promise((resolve) => channel.consume(queue, resolve, { noAck: true }));

const scenarios = {
  async workQueue(channel) {
    const count = 1000;
    await channel.assertQueue('amqplib.work');
    for (let number = 0; number < count; number++) {
      channel.sendToQueue('amqplib.work', Buffer.from(`${number}`), { persistent: true });
    }
    await channel.waitForConfirms();
    await channel.prefetch(10);
    const received = [];
    await new Promise((resolve) =>
      channel.consume('amqplib.work', (message) => {
        channel.ack(message);
        if (received.push(Number(message.content)) === count) resolve();
      }),
    );
    console.log(`${received.filter((number, place) => number === place).length} in order`);
  },

  async deadLetter(channel) {
    const dead = await newQueue(channel);
    const queue = await newQueue(channel, { messageTtl: 10, deadLetterExchange: '', deadLetterRoutingKey: dead });
    channel.sendToQueue(queue, Buffer.from('late'), { headers: { nested: { list: [1.5, 'two', true, null] } } });
    const { headers } = (await firstFrom(channel, dead)).properties;
    console.log(headers['x-death'][0].reason, JSON.stringify(headers.nested));
  },

  async refusals(channel) {
    channel.sendToQueue('amqplib.missing', Buffer.from('lost'), { mandatory: true });
    const [returned] = await once(channel, 'return');
    console.log(`returned ${returned.fields.replyCode}`);
    const [[error]] = await Promise.all([once(channel, 'error'), channel.checkQueue('amqplib.missing').catch(() => {})]);
    console.log(`closed ${error.code}`);
  },

  async rpc(channel) {
    const requests = await newQueue(channel);
    const reply = firstFrom(channel, 'amq.rabbitmq.reply-to');
    channel.sendToQueue(requests, Buffer.from('ping'), { replyTo: 'amq.rabbitmq.reply-to' });
    const request = await firstFrom(channel, requests);
    channel.sendToQueue(request.properties.replyTo, Buffer.from(`${request.content}`.toUpperCase()));
    console.log(`${(await reply).content}`);
  },
};

async function main(url, scenario) {
  const connection = await amqp.connect(url);
  await scenarios[scenario](await connection.createConfirmChannel());
  await connection.close();
}

main(...process.argv.slice(2));
