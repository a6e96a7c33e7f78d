#include "simulate/box2d/world.h"

#include <algorithm>
#include <box2d/box2d.h>
#include <optional>

namespace
{

// Box2D is tuned for bodies of about a metre.
constexpr double PIXELS_PER_METRE = 11;
constexpr int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;

float to_metres(double pixels)
{
    return static_cast<float>(pixels / PIXELS_PER_METRE);
}

b2Vec2 to_metres(box2d_vec pixels)
{
    return {to_metres(pixels.x), to_metres(pixels.y)};
}

box2d_vec to_pixels(b2Vec2 metres)
{
    return {metres.x * PIXELS_PER_METRE, metres.y * PIXELS_PER_METRE};
}

} // namespace

// Box2D's profiler reads the clock some twenty times a step, which is a third of our time in it.
// The linker prefers these definitions to the library's.
b2Timer::b2Timer() = default;

void b2Timer::Reset()
{
}

float b2Timer::GetMilliseconds() const
{
    return 0;
}

struct box2d_world final : b2ContactListener {
    std::optional<b2World> world;
    b2Body *ground = nullptr, *body = nullptr;
    box2d_setup setup{};
    box2d_touch *touch = nullptr;

    void attach(b2Body *owner, const b2Shape &shape, int id) const
    {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = static_cast<float>(setup.friction);
        fixture.restitution = static_cast<float>(setup.restitution);
        fixture.restitutionThreshold = to_metres(setup.least_impact);
        fixture.userData.pointer = static_cast<uintptr_t>(id);
        owner->CreateFixture(&fixture);
    }

    void PreSolve(b2Contact *contact, const b2Manifold *) override
    {
        const bool block_is_a = contact->GetFixtureA()->GetBody() == ground;
        b2Fixture *block = block_is_a ? contact->GetFixtureA() : contact->GetFixtureB();
        const int id = static_cast<int>(block->GetUserData().pointer);
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const b2Vec2 normal = block_is_a ? manifold.normal : -manifold.normal;
        bool real = false;
        for (int i = 0; i < contact->GetManifold()->pointCount; i++) {
            const b2Vec2 point = manifold.points[i];
            if (setup.is_seam(setup.context, id, to_pixels(point), {normal.x, normal.y}))
                continue;
            real = true;
            const float approach = -b2Dot(body->GetLinearVelocityFromWorldPoint(point), normal);
            touch->approach = std::max(touch->approach, approach * PIXELS_PER_METRE);
        }
        contact->SetEnabled(real);
    }

    void PostSolve(b2Contact *, const b2ContactImpulse *impulse) override
    {
        for (int i = 0; i < impulse->count; i++)
            touch->pushed = touch->pushed || impulse->normalImpulses[i] > 0;
    }
};

box2d_world *box2d_new(void)
{
    return new box2d_world;
}

void box2d_free(box2d_world *world)
{
    delete world;
}

void box2d_reset(box2d_world *world, const box2d_setup *setup, const box2d_motion *motion)
{
    world->setup = *setup;
    world->world.emplace(b2Vec2_zero);
    world->world->SetAllowSleeping(false);
    world->world->SetContactListener(world);
    b2BodyDef definition;
    world->ground = world->world->CreateBody(&definition);
    definition.type = b2_dynamicBody;
    definition.position = to_metres(motion->position);
    definition.angle = static_cast<float>(motion->angle);
    world->body = world->world->CreateBody(&definition);
    const b2MassData mass = {1, b2Vec2_zero, to_metres(to_metres(setup->inertia))};
    world->body->SetMassData(&mass);
}

void box2d_add_circle(box2d_world *world, double radius)
{
    b2CircleShape circle;
    circle.m_radius = to_metres(radius);
    world->attach(world->body, circle, 0);
}

// Not by b2PolygonShape::Set, which stops the program at a sliver.
void box2d_add_polygon(box2d_world *world, const box2d_vec *corners, const box2d_vec *normals,
                       int count)
{
    b2PolygonShape polygon;
    polygon.m_count = count;
    for (int i = 0; i < count; i++) {
        polygon.m_vertices[i] = to_metres(corners[i]);
        polygon.m_normals[i].Set(static_cast<float>(normals[i].x),
                                 static_cast<float>(normals[i].y));
        polygon.m_centroid += 1.0f / static_cast<float>(count) * polygon.m_vertices[i];
    }
    world->attach(world->body, polygon, 0);
}

void box2d_add_block(box2d_world *world, int id, box2d_vec top_left, box2d_vec bottom_right)
{
    const b2Vec2 from = to_metres(top_left), half = 0.5f * (to_metres(bottom_right) - from);
    b2PolygonShape block;
    block.SetAsBox(half.x, half.y, from + half, 0);
    world->attach(world->ground, block, id);
}

void box2d_step(box2d_world *world, double time, box2d_motion *motion, box2d_touch *touch)
{
    b2Body *body = world->body;
    world->touch = touch;
    body->SetTransform(to_metres(motion->position), static_cast<float>(motion->angle));
    body->SetLinearVelocity(to_metres(motion->velocity));
    body->SetAngularVelocity(static_cast<float>(motion->spin));
    world->world->Step(static_cast<float>(time), VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    *motion = {to_pixels(body->GetPosition()), to_pixels(body->GetLinearVelocity()),
               body->GetAngle(), body->GetAngularVelocity()};
}
