"""One write as a block, so that a test can act while it is under way."""

import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def writing(database, key=None):
    loop = asyncio.get_running_loop()
    begun, ended = loop.create_future(), loop.create_future()

    async def work(connection):
        begun.set_result(connection)
        await ended

    write = asyncio.create_task(database.write(work, key=key))
    try:
        await asyncio.wait([begun, write], return_when=asyncio.FIRST_COMPLETED)
        if write.done():
            await write
        yield begun.result()
    except Exception as error:
        ended.set_exception(error)
    else:
        ended.set_result(None)
    finally:
        if not ended.done():
            ended.set_exception(InterruptedError())
        await write
